package tokens

import (
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Counter is faster than Count for many texts, as it counts each word once. The
// zero value is ready, and is safe for concurrent use.
type Counter struct {
	known memo.Table[string, int]
}

// Count returns the number of tokens in s.
func (c *Counter) Count(s string) (n int) {
	start := 0
	for i := 1; i < len(s); i++ {
		if splits(s[i-1], s[i]) {
			n += c.known.Get(s[start:i], Count)
			start = i
		}
	}
	return n + c.known.Get(s[start:], Count)
}

// CountFile counts the tokens of a file's text. The byte-order mark, the kind of line ends and the surrounding
// white space do not affect the count.
func (c *Counter) CountFile(s string) int {
	return c.Count(strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(s, text.BOM), "\r\n", "\n")))
}

// splits reports whether the tokenizer's pattern always splits a text between two bytes. A slash stays with the
// line ends that follow punctuation.
func splits(before, after byte) bool {
	visible := func(b byte) bool { return b > ' ' && b <= '~' }
	return visible(before) && after == ' ' || before == '\n' && visible(after) && after != '/'
}
