package workspace

import (
	"cmp"

	"skillsp/internal/git"
)

// GitUser says where git's configuration is on the host. NoHome does not change that: it
// is only about skills, and must not cause a secret that git ignores to be published.
func (s *Snapshot) GitUser() git.User {
	host := s.options.Host
	return git.User{Home: host.Home, Root: host.Root, Env: host.Env}
}

// repositoryOf returns the repository of a real folder, or nil if it cannot be read.
// It is opened once, as that runs git.
func (s *Snapshot) repositoryOf(dir string) *git.Repository {
	return s.repositories.Get(cmp.Or(s.View.GitRoot(dir), dir), func(top string) *git.Repository {
		repository, err := git.Open(s.View, top, s.GitUser())
		if err != nil {
			return nil
		}
		return repository
	})
}
