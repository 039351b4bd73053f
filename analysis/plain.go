package analysis

import (
	"unicode/utf8"

	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// plainness is the summary that isPlain keeps of a file. What counts as a key depends on the path.
type plainness struct {
	path  string
	plain bool
}

// isPlain reports whether a file is valid UTF-8, and has no key and no suppression comment. The findings
// in such a file can be finished without its text.
func isPlain(view *files.View, path string) bool {
	matches := func(known plainness) bool { return known.path == path }
	if known, ok := files.KnownSummary(view, path, matches); ok {
		return known.plain
	}
	view = view.Scratch(path)
	return files.Summary(view, path, matches, func(file *files.File) plainness {
		hasComments := len(skill.Suppressions(file, resolve.Vocabulary())) > 0
		return plainness{path, utf8.ValidString(file.Text) && !hasComments && len(keysIn(view, path)) == 0}
	}).plain
}
