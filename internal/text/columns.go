package text

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Width returns the columns that a text takes in a terminal, whatever the locale.
func Width(s string) int {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return len(s)
	}
	return terminal().StringWidth(s)
}

// FirstColumns returns the start of a text that fits in n columns.
func FirstColumns(s string, n int) string { return terminal().Truncate(CodePoints.Cut(s, n), n, "") }

// LastColumns returns the end of a text that fits in n columns.
func LastColumns(s string, n int) string {
	tail := []rune(s[max(0, len(s)-utf8.UTFMax*n):])
	return terminal().TruncatePrefix(string(tail[max(0, len(tail)-n):]), n, "")
}

func terminal() *runewidth.Condition { return &runewidth.Condition{StrictEmojiNeutral: true} }
