package workspace

import (
	"cmp"

	"skillsp/internal/git"
)

// GitUser says where git's configuration lies on the host. That holds with
// NoHome too, which is about skills and must not let an ignored secret out.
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
