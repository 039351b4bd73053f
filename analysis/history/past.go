// Package history reads a project as it was at a git revision, and distinguishes new
// findings from those that the revision already had. It never checks anything
// out, and it does not know how a snapshot finds or checks the files.
package history

import (
	"path/filepath"
	"sync"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/git"
)

// Past is a project as it was at a git revision, under the same paths and
// options. What is outside the repository, or is ignored by git, is as it is now.
type Past struct {
	*workspace.Snapshot
	Commit string // the full hash
	// Renames returns the present real path of each file and folder that has moved, by its old one.
	Renames func() map[string]string
	// Err returns the error of a file that could not be read from the repository. Call it after the work.
	Err func() error
	// Close releases the repository's files.
	Close func()

	top     string // of the working tree, as the user reaches it
	realTop string // the same folder without symbolic links
}

// At returns the repository that contains a folder as it was at a revision, such
// as origin/main or HEAD~2. An error tells the user how to fix the problem.
func At(s *workspace.Snapshot, dir, revision string) (*Past, error) {
	repository, err := git.Open(s.View, dir, s.GitUser())
	if err != nil {
		return nil, err
	}
	past, err := repository.At(revision)
	if err != nil {
		return nil, err
	}
	return pastOf(s, dir, repository, past), nil
}

func pastOf(s *workspace.Snapshot, dir string, repository *git.Repository, past *git.Past) *Past {
	return &Past{
		Snapshot: s.WithView(past.View),
		Commit:   past.Commit,
		Renames:  sync.OnceValue(past.Renames),
		Err:      past.Err,
		Close:    past.Close,
		top:      s.View.GitRoot(dir),
		realTop:  repository.Top,
	}
}

// CurrentPath returns the present path of an old file or folder: its own, unless it was renamed.
func (p *Past) CurrentPath(path string) string {
	old := p.View.Real(path)
	moved := git.Moved(p.Renames(), old)
	if moved == old {
		return path
	}
	return p.spelled(moved)
}

// spelled returns a real path as the user would write it, who may have entered the repository through a link.
func (p *Past) spelled(path string) string {
	if rel, ok := files.Below(p.realTop, path); ok && p.top != "" && p.View.Real(p.top) == p.realTop {
		return filepath.Join(p.top, filepath.FromSlash(rel))
	}
	return path
}
