// Package changes prints the result of comparing two revisions as text, Markdown
// or JSON. It does not compare anything, and knows nothing about commands or flags.
package changes

import (
	"slices"

	"skillsp/cli/internal/compare"
	"skillsp/internal/git"
	"skillsp/internal/message"
)

var tokensTitle = message.New("Tokens in the listing")

// unchanged takes a function that quotes the names of the revisions.
func unchanged(revisions git.Range, quote func(string) string) message.Message {
	if revisions.Head == "" {
		return message.New("No skill's status, description or abilities changed since %s.", quote(revisions.Base))
	}
	return message.New("No skill's status, description or abilities changed in %s.", quote(revisions.String()))
}

func tokensChanged(result compare.Result) bool {
	return slices.ContainsFunc(result.Tokens, func(t compare.Tokens) bool { return t.Before != t.After })
}

// difference returns the change in tokens, with its sign.
func difference(before, after int) message.Message {
	n := message.Number(after - before)
	if n > 0 {
		return message.New("+%s", n)
	}
	return message.New("%s", n)
}
