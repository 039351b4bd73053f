package tree

import (
	"strings"

	"skillsp/internal/memo"
)

// This file finds the entries of a broken text that are valid by themselves.
// The parser decides that, so an error elsewhere cannot change how they are read.

// maxTriedIndent limits how often a line is parsed: once for each entry that contains it.
const maxTriedIndent = 24

var (
	anchorName = memo.Regexp(`&[\w-]+`)
	aliasName  = memo.Regexp(`\*[\w-]+`)
)

func anchorsIn(src string) map[string]bool {
	names := map[string]bool{}
	for _, anchor := range anchorName().FindAllString(src, -1) {
		names[anchor[1:]] = true
	}
	return names
}

// alone parses a part of the text. Its aliases may refer to anchors in the rest.
func (s *salvager) alone(part string) (*Node, bool) {
	return StrictYAML(aliasName().ReplaceAllStringFunc(part, func(alias string) string {
		if s.anchors[alias[1:]] {
			return alias[1:]
		}
		return alias
	}) + "\n")
}

// validEntry reports whether a valid key or item starts on line i, and returns the line after it.
func (s *salvager) validEntry(i int) (next int, valid bool) {
	line := s.text(s.lines[i])
	depth := len(line) - len(strings.TrimLeft(line, " \t"))
	if depth > maxTriedIndent {
		return i + 1, false
	}
	isEntry := func(next int) bool {
		root, _ := s.alone(s.text(s.span(i, next)))
		return root != nil && root.Kind >= List && root.Style == Plain
	}
	next = s.entryEnd(i, depth)
	if isEntry(next) {
		return next, true
	}
	closed := s.afterClosing(i)
	return closed, closed > next && isEntry(closed)
}

// entryEnd returns the line after those that are indented below line i. Below
// a key without a value, the items of a list need no indent.
func (s *salvager) entryEnd(i, depth int) int {
	m := entryStart().FindStringSubmatch(s.text(s.lines[i]))
	takesItems := m[2] == "" && m[3] != "" && blankOrComment(s.text(s.lines[i])[len(m[0]):])
	next := i + 1
	for j := next; j < len(s.lines); j++ {
		line := s.text(s.lines[j])
		content := strings.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		mark, _, _ := strings.Cut(content, " ")
		switch {
		case content == "":
		case indent > depth, indent == depth && (mark == ":" || mark == "-" && takesItems):
			startsValue := next == i+1 && content[0] != '#'
			if startsValue && indent > depth {
				takesItems = false
			}
			next = j + 1
		case content[0] != '#':
			return next
		}
	}
	return next
}

// afterClosing returns the line after the quote or bracket that closes the
// value of line i, or 0. The lines in between need no indent.
func (s *salvager) afterClosing(i int) int {
	start := s.lines[i].Start + len(entryStart().FindString(s.text(s.lines[i])))
	rest := strings.TrimLeft(s.src[start:s.within.End], " \t\r\n")
	end := -1
	switch {
	case opensBracket(rest):
		end = closingBracket(rest)
	case opensQuote(rest):
		if at, closed := quotedEnd(rest, 0); closed {
			end = at
		}
	}
	if end < 0 {
		return 0
	}
	end += s.within.End - len(rest)
	for s.lines[i].End < end {
		i++
	}
	return i + 1
}

func opensQuote(s string) bool { return strings.HasPrefix(s, `"`) || strings.HasPrefix(s, "'") }

func opensBracket(s string) bool { return strings.HasPrefix(s, "[") || strings.HasPrefix(s, "{") }
