package tree

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

var (
	conflictMarker = memo.Regexp(`(?m)^(<{7}|>{7})( [^\r\n]*|\r?$)`)
	// conflictRest matches all of a conflict except its first side. The conflict may end outside the text.
	conflictRest = memo.Regexp(`(?ms)^(<{7}|>{7})[^\n]*|^(\|{7}|={7}).*?(^>{7}[^\n]*|\z)`)
)

// Conflict returns the problem of a part of src that has git's conflict markers.
func Conflict(src string, within text.Span) (Problem, bool) {
	at := conflictMarker().FindStringIndex(within.In(src))
	if at == nil {
		return Problem{}, false
	}
	return Problem{
		Span:  text.Span{Start: within.Start + at[0], End: within.Start + at[0] + len("<<<<<<<")},
		Cause: message.New("a merge conflict is not resolved here"), Advice: message.New("Keep one side, and remove the markers."), Conflict: true,
	}, true
}

// firstSide reads YAML with a conflict as if its first side were kept.
func firstSide(src string, within text.Span) *Node {
	kept := conflictRest().ReplaceAllStringFunc(within.In(src), func(rest string) string { return strings.Repeat("\n", len(rest)) })
	root, _ := decode(kept, within.Start)
	return root
}

// wholeFileProblem reports a wrong encoding or a merge conflict in a text that
// does not parse. In those cases the parser's own error would be misleading.
func wholeFileProblem(src string) (Problem, bool) {
	if problem, ok := NotUTF8(src); ok {
		return problem, true
	}
	return Conflict(src, text.Span{End: len(src)})
}
