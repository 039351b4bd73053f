package save

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/message"
)

var errTaken = message.Errorf("its new name is taken")

// Replacement gives a file another text, if it still has the old one.
type Replacement struct{ Path, Before, After string }

// Failure says at which file or folder a change has failed.
type Failure struct {
	Path string
	Err  error // a clause, without the path
}

// Together replaces texts, and then moves files and folders. If a step fails, it takes back the earlier ones. It then
// returns that failure, followed by one for each step that it could not take back. Ctrl-C waits for the end.
func Together(replacements []Replacement, moves []change.Move) []Failure {
	defer holdInterrupts()()
	type step struct {
		path     string
		do, undo func() error
	}
	var steps []step
	for _, r := range replacements {
		steps = append(steps, step{
			r.Path, func() error { return edit(r.Path, r.Before, r.After) }, func() error { return edit(r.Path, r.After, r.Before) },
		})
	}
	for _, m := range moves {
		steps = append(steps, step{m.From, func() error { return move(m.From, m.To) }, func() error { return move(m.To, m.From) }})
	}
	for i, failing := range steps {
		if err := failing.do(); err != nil {
			failures := []Failure{{failing.path, err}}
			for _, done := range slices.Backward(steps[:i]) {
				if err := done.undo(); err != nil {
					failures = append(failures, Failure{done.path, err})
				}
			}
			return failures
		}
	}
	return nil
}

// move replaces nothing. Where letter case does not count, both names may be the same file's.
func move(from, to string) error {
	source, err := os.Lstat(from)
	if err != nil {
		return cause(err)
	}
	switch target, err := os.Lstat(to); {
	case err == nil && !os.SameFile(source, target):
		return errTaken
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return cause(err)
	}
	return cause(os.Rename(from, to))
}
