// Package changes prints the result of comparing two revisions as text, Markdown
// or JSON. It does not compare anything, and knows nothing about commands or flags.
package changes

import (
	"slices"

	"skillsp/cli/internal/compare"
	"skillsp/internal/message"
)

var tokensTitle = message.New("Tokens in the listing")

func unchangedSince(base string) message.Message {
	return message.New("No skill's status, description or abilities changed since %s.", base)
}

func tokensChanged(result compare.Result) bool {
	return slices.ContainsFunc(result.Tokens, func(t compare.Tokens) bool { return t.Before != t.After })
}

// difference returns the change in tokens, with its sign.
func difference(t compare.Tokens) message.Message {
	n := message.Number(t.After - t.Before)
	if n > 0 {
		return message.New("+%s", n)
	}
	return message.New("%s", n)
}
