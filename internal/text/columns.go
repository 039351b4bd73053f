package text

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Width returns the columns that a text takes in a terminal, whatever the locale.
func Width(s string) int {
	if isNarrow(s) {
		return utf8.RuneCountInString(s)
	}
	return terminal().StringWidth(s)
}

// FirstColumns returns the start of a text that fits in n columns.
func FirstColumns(s string, n int) string {
	s = CodePoints.Cut(s, n)
	if isNarrow(s) {
		return s
	}
	return terminal().Truncate(s, n, "")
}

// LastColumns returns the end of a text that fits in n columns.
func LastColumns(s string, n int) string {
	tail := []rune(s[max(0, len(s)-utf8.UTFMax*n):])
	s = string(tail[max(0, len(tail)-n):])
	if isNarrow(s) {
		return s
	}
	return terminal().TruncatePrefix(s, n, "")
}

func terminal() *runewidth.Condition { return &runewidth.Condition{StrictEmojiNeutral: true} }

// isNarrow reports whether a text has only common characters that take one column each. For the first dash or arrow
// that it sees, the library fills a table of 2 MB, which is slower than checking several skills.
func isNarrow(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		isLatin := ' ' <= r && r <= '~' || '®' <= r && r <= 'ʯ' || '¡' <= r && r <= '¬'
		isSymbol := '‐' <= r && r <= '…' || '←' <= r && r <= '⋿' || '─' <= r && r <= '╿'
		return !isLatin && !isSymbol
	})
}
