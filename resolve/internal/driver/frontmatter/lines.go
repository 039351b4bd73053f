package frontmatter

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// This file has the parts from which the runtimes' own line scanners are made.

// Fenced returns the whole lines between the first line of src and the next
// line, if isFence accepts both. closedLine reports a line end after the second.
func Fenced(src string, isFence func(line string) bool) (block string, closedLine, ok bool) {
	start := -1
	for span, line := range text.Lines(src, text.Span{End: len(src)}) {
		fence := isFence(line)
		switch {
		case start < 0 && !fence:
			return "", false, false
		case start < 0:
			start = text.NextLine(src, span.End)
		case fence:
			return src[start:span.Start], strings.Contains(src[span.End:], "\n"), true
		}
	}
	return "", false, false
}

// IsDashes accepts a line of three dashes and trailing blanks.
func IsDashes(line string) bool { return strings.TrimRight(line, " \t") == "---" }

// MapLines rewrites each line of a block, and keeps the line ends.
func MapLines(block string, rewrite func(line string) string) string {
	var out strings.Builder
	for span, line := range text.Lines(block, text.Span{End: len(block)}) {
		out.WriteString(rewrite(line) + block[span.End:text.NextLine(block, span.End)])
	}
	return out.String()
}

// IsKey reports whether s is made of ASCII letters and the given extra characters.
func IsKey(s, extra string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune(extra, r)
	})
}

// Digits are the ASCII digits, for IsKey.
const Digits = "0123456789"

// StringFields returns what a line scanner found, as a map of strings.
func StringFields(pairs ...string) *tree.Node {
	fields := make([]tree.Pair, 0, len(pairs)/2)
	for pair := range slices.Chunk(pairs, 2) {
		fields = append(fields, tree.Pair{Key: StringNode(pair[0]), Value: StringNode(pair[1])})
	}
	return tree.MapOf(fields)
}

// StringNode returns a value that is text whatever it looks like.
func StringNode(s string) *tree.Node {
	return &tree.Node{Kind: tree.String, Style: tree.Quoted, Text: s}
}

// Unquote removes one pair of outer quotes, and decodes nothing.
func Unquote(s string) string {
	if len(s) >= 2 && s[0] == s[len(s)-1] && (s[0] == '"' || s[0] == '\'') {
		return s[1 : len(s)-1]
	}
	return s
}
