// Package markdown finds the fences, code spans, links and headings of a text,
// with byte spans. It knows nothing about skills.
package markdown

import (
	"slices"
	"sort"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Text is a parsed Markdown text.
type Text struct {
	Fences []Fence
	Parsed text.Span // it ends early if the rest would take too long to read

	src         string
	within      text.Span
	htmlAnchors []Anchor
	outline     memo.Cell[headingList]
	sections    memo.Cell[map[string]text.Span]
}

// Heading opens a section.
type Heading struct {
	Level  int
	Title  string
	Anchor string // as GitHub derives it, numbered when repeated
	Span   text.Span
}

// Anchor is a place with a name of its own, to which a link can lead.
type Anchor struct {
	Name string
	Span text.Span
}

// Fence is a fenced code block.
type Fence struct {
	Language      string
	Opening, Span text.Span // from the first backtick or tilde, without the last line end
	Closed        bool      // by a fence line, not by the end of the file, quote or list item
}

// RegionKind says what a part of the text is, if it is not prose.
type RegionKind int

// The kinds of region.
const (
	CodeBlock   RegionKind = iota // fenced or indented
	CodeTag                       // <code> over several lines
	CodeSpan                      // Inner is without the backticks
	Destination                   // Inner is a link's target, without its title
	Comment
)

// Region is a part of the text that is not prose.
type Region struct {
	text.Span
	Kind  RegionKind
	Inner text.Span
}

// Layout says which parts of a text are not prose. It may leave out a code span that has no path in it.
type Layout struct {
	Regions []Region    // by position
	Labels  []text.Span // the visible texts of links
}

// Parse reads a part of src, and calls scan with the result. The layout is valid
// only during that call, as the next parse reuses its memory.
func Parse(src string, within text.Span, scan func(*Text, Layout)) {
	if strings.HasPrefix(within.In(src), text.BOM) {
		within.Start += len(text.BOM)
	}
	within.End = parseLimit(src, within)
	md := readers.Get().(*textReader)
	defer readers.Put(md)
	linksToAnchors := strings.Contains(src, "](#")
	md.read(grammar, src, within, linksToAnchors)
	parsed := &Text{Fences: slices.Clone(md.fences), Parsed: text.Span{Start: within.Start, End: md.end}, src: src, within: within}
	if linksToAnchors {
		parsed.outline.Get(md.outline) // it will be asked for
	}
	scan(parsed, Layout{md.regions, md.labels})
}

// maxMarks limits the lines, brackets and backticks of a text. Each may cost a node of some hundred bytes.
const maxMarks = 100_000

// parseLimit returns the start of the line on which a text has too many marks, or its end.
func parseLimit(src string, within text.Span) int {
	if within.End-within.Start <= maxMarks {
		return within.End
	}
	marks := 0
	for at := within.Start; at < within.End; at++ {
		if c := src[at]; c == '\n' || c == '[' || c == '`' {
			if marks++; marks > maxMarks {
				return max(within.Start, text.LineAt(src, at).Start)
			}
		}
	}
	return within.End
}

// FenceAt returns the fence that holds an offset.
func (t *Text) FenceAt(offset int) (Fence, bool) {
	i := sort.Search(len(t.Fences), func(i int) bool { return t.Fences[i].Span.End >= offset })
	if i < len(t.Fences) && t.Fences[i].Span.Touches(offset) {
		return t.Fences[i], true
	}
	return Fence{}, false
}
