package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/text"
)

// flatMap reads a text in which each line is a plain key and a simple scalar, or returns nil. Most frontmatter is
// like that, and the library allocates kilobytes for each text. src starts at offset base in its file.
func flatMap(src string, base int) *Node {
	lines := 0
	for _, line := range text.Lines(src, text.Span{End: len(src)}) {
		if _, _, ok := flatPair(line); !ok {
			return nil
		}
		lines++
	}
	if lines == 0 {
		return nil
	}
	root := &Node{Kind: Map, Pairs: make([]Pair, 0, lines)}
	for span, line := range text.Lines(src, text.Span{End: len(src)}) {
		key, value, _ := flatPair(line)
		root.add(flatScalar(key, base+span.Start), flatScalar(value, base+span.End-len(value)))
		root.Span = text.Span{Start: base, End: base + span.End}
	}
	return root
}

func flatPair(line string) (key, value string, ok bool) {
	key, value, _ = strings.Cut(line, ": ")
	return key, value, isFlatKey(key) && isFlatValue(value)
}

func isFlatKey(key string) bool {
	const maxLength = 100 // the library refuses a key of a thousand characters
	isOther := func(r rune) bool { return !isAlphanumeric(r) && r != '-' && r != '_' }
	return key != "" && len(key) <= maxLength && isAlphanumeric(rune(key[0])) && !strings.ContainsFunc(key, isOther)
}

// isFlatValue reports whether a value means just what is written: it has no escape, comment or space around it.
func isFlatValue(value string) bool {
	if value == "" || !isPrintable(value) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(value)
	last, _ := utf8.DecodeLastRuneInString(value)
	if first == '"' || first == '\'' {
		return last == first && strings.Count(value, value[:1]) == 2
	}
	hasSyntax := last == ':' || strings.Contains(value, ": ") || strings.Contains(value, " #")
	return (isAlphanumeric(first) || first >= utf8.RuneSelf) && !unicode.IsSpace(last) && !hasSyntax
}

// isPrintable is false for a text with a backslash, or with a character that YAML refuses or treats specially.
func isPrintable(s string) bool {
	for _, r := range s {
		switch {
		case ' ' <= r && r <= '~' && r != '\\':
		case r < 0xA0, r == '\u2028', r == '\u2029', r == '\uFEFF', 0xFDD0 <= r && r <= 0xFDEF, utf8.RuneError <= r && r <= 0xFFFF:
			return false
		}
	}
	return true
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// flatScalar copies the text, so that a name or a description does not keep its whole file in memory.
func flatScalar(written string, start int) *Node {
	n := &Node{Span: text.Span{Start: start, End: start + len(written)}}
	if written[0] == '"' || written[0] == '\'' {
		n.Style = Quoted
		written = written[1 : len(written)-1]
	}
	n.Text = strings.Clone(written)
	n.Kind = scalarKind(n, "")
	return n
}
