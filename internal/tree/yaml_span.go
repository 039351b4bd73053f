package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"skillsp/internal/text"
)

// spanner finds byte ranges for yaml.v3's nodes, which have only a line and a
// column in runes for their start.
type spanner struct {
	src   string
	lines []int

	// The last position asked for, so that a long line is walked once.
	line, column, at int
}

func newSpanner(src string) spanner {
	lines := []int{0}
	for i, r := range src {
		// YAML 1.1 has three more line breaks than an editor.
		if r == '\n' || r == '\r' && !strings.HasPrefix(src[i+1:], "\n") || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			lines = append(lines, i+utf8.RuneLen(r))
		}
	}
	return spanner{src: src, lines: lines}
}

func (s *spanner) offset(line, column int) int {
	if line < 1 || line > len(s.lines) {
		return len(s.src)
	}
	if line != s.line || column < s.column {
		s.line, s.column, s.at = line, 1, s.lines[line-1]
	}
	for ; s.column < column && s.at < len(s.src); s.column++ {
		_, size := utf8.DecodeRuneInString(s.src[s.at:])
		s.at += size
	}
	return s.at
}

// skipProperties moves from the start of a node past its anchor and tag.
func (s *spanner) skipProperties(at int, y *yaml.Node) int {
	if y.Anchor == "" && y.Style&yaml.TaggedStyle == 0 {
		return at
	}
	rest := s.src[at:]
	for strings.HasPrefix(rest, "&") || strings.HasPrefix(rest, "!") {
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) })
		if y.Value != "" || len(y.Content) > 0 {
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		}
	}
	return len(s.src) - len(rest)
}

func (s *spanner) scalarEnd(start int, n *Node) int {
	switch n.Style {
	case Quoted:
		end, _ := quotedEnd(s.src, start)
		return end
	case Block:
		if strings.TrimSpace(n.Text) == "" {
			return start + len(s.src[start:]) - len(strings.TrimLeft(s.src[start:], "|>+-123456789"))
		}
		return s.pastText(text.NextLine(s.src, start), n.Text)
	default:
		return s.pastText(start, n.Text)
	}
}

// pastText returns the end of a plain or block scalar, whose source differs
// from its value only in white space.
func (s *spanner) pastText(at int, value string) int {
	if trimmed := strings.TrimRightFunc(value, unicode.IsSpace); strings.HasPrefix(s.src[at:], trimmed) {
		return at + len(trimmed)
	}
	for word := range strings.FieldsSeq(value) {
		skip := strings.Index(s.src[at:], word)
		if skip < 0 {
			break
		}
		at += skip + len(word)
	}
	return at
}

// quotedEnd returns the end of the quoted scalar that opens at start.
func quotedEnd(src string, start int) (end int, closed bool) {
	for i := start + 1; i < len(src); i++ {
		quote := src[start]
		switch {
		case quote == '"' && src[i] == '\\', quote == '\'' && strings.HasPrefix(src[i:], "''"):
			i++
		case src[i] == quote:
			return i + 1, true
		}
	}
	return len(src), false
}

// flowEnd returns the end of a collection in brackets, given that of its last child.
func (s *spanner) flowEnd(start, at int) int {
	if !strings.HasPrefix(s.src[start:], "[") && !strings.HasPrefix(s.src[start:], "{") {
		return at // a lone pair in a list: [a: b]
	}
	for ; at < len(s.src); at++ {
		switch s.src[at] {
		case ']', '}':
			return at + 1
		case '#':
			at = text.NextLine(s.src, at) - 1
		}
	}
	return at
}
