package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// This file holds the parts from which the runtimes' own line scanners are made.

// fenced returns the whole lines between the first line of src and the next
// line, if isFence accepts both. closedLine reports a line end after the second.
func fenced(src string, isFence func(line string) bool) (block string, closedLine, ok bool) {
	start := -1
	for span, line := range text.Lines(src, text.Span{End: len(src)}) {
		switch fence := isFence(line); {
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

// isDashes accepts a line of three dashes and trailing blanks.
func isDashes(line string) bool { return strings.TrimRight(line, " \t") == "---" }

// mapLines rewrites each line of a block, and keeps the line ends.
func mapLines(block string, rewrite func(line string) string) string {
	var out strings.Builder
	for span, line := range text.Lines(block, text.Span{End: len(block)}) {
		out.WriteString(rewrite(line) + block[span.End:text.NextLine(block, span.End)])
	}
	return out.String()
}

// isKey reports whether s is made of ASCII letters and the given extra characters.
func isKey(s, extra string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune(extra, r)
	})
}

const digits = "0123456789"

// stringFields returns what a line scanner found, as a map of strings.
func stringFields(pairs ...string) *tree.Node {
	fields := &tree.Node{Kind: tree.Map}
	for pair := range slices.Chunk(pairs, 2) {
		fields.Pairs = append(fields.Pairs, tree.Pair{Key: stringNode(pair[0]), Value: stringNode(pair[1])})
	}
	return fields
}

func stringNode(s string) *tree.Node {
	return &tree.Node{Kind: tree.String, Style: tree.Quoted, Text: s}
}

// unquote removes one pair of outer quotes, and decodes nothing.
func unquote(s string) string {
	if len(s) >= 2 && s[0] == s[len(s)-1] && (s[0] == '"' || s[0] == '\'') {
		return s[1 : len(s)-1]
	}
	return s
}

// squeeze turns each run of white space into one space, and trims.
func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }
