package resolve

import (
	"strings"

	"skillsp/internal/text"
)

// sidCodeBody has no escape, and empties a placeholder for which no argument is given.
var sidCodeBody = &rewriting{
	first:    1,
	replaces: func(string, text.Span) bool { return true },
	alsoAll:  []string{"$@", "$*"},
	mishap:   Note{Impact: Advice, Effect: "replace this, with nothing if no argument is given"},
	commands: func(src string, from int) []text.Span {
		return inlineCommands(src, from, func(at text.Span) bool { return !strings.Contains(at.In(src), "\n") })
	},
}
