package history

import (
	"cmp"

	"skillsp/analysis/workspace"
	"skillsp/internal/git"
)

// Ends is the two states of a project that a range of revisions names.
type Ends struct {
	Range  git.Range
	Before *Past
	After  *workspace.Snapshot

	head *git.Past // nil for the working tree
}

// EndsOf reads the repository that contains a folder. Without a head, base may be a range such as main...HEAD,
// and is otherwise compared with the snapshot. Before is derived from what prepare makes of the later state.
func EndsOf(s *workspace.Snapshot, dir, base, head string, prepare func(*workspace.Snapshot) *workspace.Snapshot) (*Ends, error) {
	repository, err := git.Open(s.View, dir, s.GitUser())
	if err != nil {
		return nil, err
	}
	ends := &Ends{Range: git.Range{Base: base, Head: head}, After: s}
	if head == "" {
		ends.Range = repository.ParseRange(base)
	}
	var before *git.Past
	if ends.Range.Head == "" {
		before, err = repository.At(base)
	} else {
		before, ends.head, err = repository.Between(ends.Range)
	}
	if err != nil {
		return nil, err
	}
	if ends.head != nil {
		ends.After = s.WithView(ends.head.View)
	}
	ends.After = prepare(ends.After)
	ends.Before = pastOf(ends.After, dir, repository, before)
	return ends, nil
}

// Err returns the error of a file that could not be read from the repository. Call it after the work.
func (e *Ends) Err() error {
	if e.head == nil {
		return e.Before.Err()
	}
	return cmp.Or(e.head.Err(), e.Before.Err())
}

// Close releases the repository's files.
func (e *Ends) Close() {
	e.Before.Close()
	if e.head != nil {
		e.head.Close()
	}
}
