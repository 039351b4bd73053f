// Package change describes changes to files: fixes, renames and refactorings.
// It never makes them; the editor or the command line does.
package change

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Set is a group of changes that are made together: first Creates, then
// Edits, then Moves. All paths are absolute and name files as they are before
// the moves.
type Set struct {
	Title message.Message
	// Safe marks the only correct fix, which --fix and "fix all" may apply without asking. A safe set contains only
	// Edits to one file, and it stays safe only if it passes verification.
	Safe bool
	// KeepsValues marks a set that changes only how values are written. Any other set may change the values that its
	// edits touch, and add new values.
	KeepsValues bool
	// OneByOne marks a guess that is never applied in bulk, because it writes a placeholder, grants a permission,
	// or takes away something that works.
	OneByOne bool
	Creates  []Create
	Edits    []Edit
	Moves    []Move
}

// Create adds a file, and the folders above it.
type Create struct{ Path, Text string }

// Edit changes bytes of an existing file.
type Edit struct {
	Path string
	text.Edit
}

// Move renames a file or a folder.
type Move struct{ From, To string }

// Guess returns a change to one file that the author has to choose.
func Guess(title message.Message, path string, edits ...text.Edit) Set {
	set := Set{Title: title}
	for _, e := range edits {
		set.Edits = append(set.Edits, Edit{path, e})
	}
	return set
}

// Replacement returns the Guess that writes another text in place of a span.
func Replacement(path string, span text.Span, right string) Set {
	return Guess(message.New("Change to %s", right), path, text.Edit{Span: span, New: right})
}

// Sure returns a change to one file that is the only correct fix.
func Sure(title message.Message, path string, edits ...text.Edit) Set {
	set := Guess(title, path, edits...)
	set.Safe = true
	return set
}

// Individually returns a set that is marked OneByOne.
func (s Set) Individually() Set {
	s.OneByOne = true
	return s
}

// AppendNew appends the sets whose titles are not in the list yet.
func AppendNew(sets, more []Set) []Set {
	for _, set := range more {
		if !slices.ContainsFunc(sets, func(old Set) bool { return old.Title == set.Title }) {
			sets = append(sets, set)
		}
	}
	return sets
}

// Sort orders edits by file and place.
func Sort(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Start-b.Start, a.End-b.End) })
}

// IsUTF8 reports whether a file with this content may be edited. In any other encoding an editor counts columns
// differently, and the new text would not match the rest of the file.
func IsUTF8(content string) bool { return utf8.ValidString(content) && !tree.IsUTF16(content) }

// After returns the new path of a file after the moves are made in order.
func After(moves []Move, path string) string {
	for _, move := range moves {
		rest, ok := strings.CutPrefix(path, move.From)
		if ok && (rest == "" || rest[0] == filepath.Separator) {
			path = move.To + rest
		}
	}
	return path
}
