package workspace

import (
	"path/filepath"
	"sync"

	"skillsp/internal/files"
	"skillsp/internal/git"
)

// Past is a project as it was at a git revision, under the same paths and
// options. What lies outside the repository, or is ignored by git, is as it is now.
type Past struct {
	*Snapshot
	Commit string // the full hash
	// Renames returns the present real path of each file and folder that has moved, by its old one.
	Renames func() map[string]string
	// Err tells of a file that the repository failed to give. Ask it after the work.
	Err func() error
	// Close releases the repository's files.
	Close func()

	top, realTop string
}

// At returns the repository that a folder lies in as it was at a revision, such
// as origin/main or HEAD~2. Nothing is checked out. An error names the cure.
func (s *Snapshot) At(dir, revision string) (*Past, error) {
	repository, err := git.Open(s.View, dir, s.GitUser())
	if err != nil {
		return nil, err
	}
	past, err := repository.At(revision)
	if err != nil {
		return nil, err
	}
	options := s.options
	options.Progress, options.old = nil, nil
	return &Past{newSnapshot(past.View, options), past.Commit, sync.OnceValue(past.Renames), past.Err, past.Close, s.View.GitRoot(dir), repository.Top}, nil
}

// Now returns the present path of an old file or folder: its own, unless it was renamed.
func (p *Past) Now(path string) string {
	old := p.View.Real(path)
	moved := git.Moved(p.Renames(), old)
	if moved == old {
		return path
	}
	return p.spelled(moved)
}

// spelled writes a real path as the user reaches it, who may have entered the repository by a link.
func (p *Past) spelled(path string) string {
	if rel, ok := files.Below(p.realTop, path); ok && p.top != "" && p.View.Real(p.top) == p.realTop {
		return filepath.Join(p.top, filepath.FromSlash(rel))
	}
	return path
}
