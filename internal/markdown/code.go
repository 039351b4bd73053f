package markdown

import (
	"iter"
	"sort"
	"strings"

	"skillsp/internal/text"
)

// Code is the text of a code block as a reader would copy it: without the marks
// and the indentation of the quotes and lists around it.
type Code struct {
	Text  string
	start int        // in the file
	lines []codeLine // one for each line, if a margin was removed
}

type codeLine struct{ inCode, inFile int }

// Offset returns where an offset in the code is in the file.
func (c Code) Offset(offset int) int {
	if c.lines == nil {
		return c.start + offset
	}
	line := c.lines[sort.Search(len(c.lines), func(i int) bool { return c.lines[i].inCode > offset })-1]
	return line.inFile + offset - line.inCode
}

// Span returns where a span of the code is in the file.
func (c Code) Span(span text.Span) text.Span {
	if span.Empty() {
		return text.At(c.Offset(span.Start))
	}
	return text.Span{Start: c.Offset(span.Start), End: c.Offset(span.End-1) + 1}
}

// Code returns the lines between the opening of a fence and its closing.
func (t *Text) Code(fence Fence) Code {
	lines := text.Span{Start: min(text.NextLine(t.src, fence.Opening.End), fence.Span.End), End: fence.Span.End}
	if fence.Closed {
		lines.End = text.LineAt(t.src, lines.End).Start
	}
	return marginBefore(t.src, fence.Opening.Start).strip(t.src, lines)
}

// CodeFrom returns a part of the text without the margin of the fence, if any, in which it starts.
func (t *Text) CodeFrom(part text.Span) Code {
	var around margin
	if fence, ok := t.FenceAt(part.Start); ok {
		around = marginBefore(t.src, fence.Opening.Start)
	}
	return around.strip(t.src, part)
}

// CodeIn returns the content of an HTML element, given the start of its tag, without the margin of its first line.
func (t *Text) CodeIn(tag int, content text.Span) Code {
	around := marginBefore(t.src, tag)
	blanks := " \t\r\n"
	if around.quotes > 0 {
		blanks += ">"
	}
	first := content.End - len(strings.TrimLeft(content.In(t.src), blanks))
	if strings.Contains(t.src[content.Start:first], "\n") {
		around = marginBefore(t.src, first)
	}
	return around.strip(t.src, text.Span{Start: first, End: content.End})
}

var continuations = strings.NewReplacer(" \\\n", " ", " \\\r\n", " ")

// CommandBefore returns the part of a command that comes before an offset, with
// continued lines joined. The command is in the code block that starts at block.
func (t *Text) CommandBefore(block, offset int) string {
	const reach = 300
	before := marginBefore(t.src, block).strip(t.src, text.Span{Start: max(block, offset-reach), End: offset}).Text
	if strings.Contains(before, " \\") {
		before = continuations.Replace(before)
	}
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// margin is what the containers of a block put before each of its lines.
type margin struct {
	quotes int
	indent int // in columns, after the last quote mark
}

// marginBefore reads the margin from the block's first line, which has the marks of all its containers.
func marginBefore(src string, block int) margin {
	lead := strings.TrimPrefix(src[strings.LastIndexByte(src[:block], '\n')+1:block], text.BOM)
	marks := strings.LastIndexByte(lead, '>') + 1
	m := margin{strings.Count(lead, ">"), columnAfter(0, lead) - columnAfter(0, lead[:marks])}
	if marks > 0 && (marks == len(lead) || !isBlank(lead[marks])) {
		m.indent++ // other lines may have the optional space after the mark
	}
	return m
}

func columnAfter(column int, s string) int {
	const tabStop = 4
	for i := range len(s) {
		if column++; s[i] == '\t' {
			column += (tabStop - column%tabStop) % tabStop
		}
	}
	return column
}

// lengthIn returns how many bytes of a line are the margin.
func (m margin) lengthIn(line string) int {
	at := 0
	for range m.quotes {
		mark := len(line) - len(strings.TrimLeft(line[at:], " \t"))
		if !strings.HasPrefix(line[mark:], ">") {
			return at
		}
		at = mark + 1
	}
	column := columnAfter(0, line[:at])
	for end := column + m.indent; column < end && at < len(line) && isBlank(line[at]); at++ {
		column = columnAfter(column, line[at:at+1])
	}
	return at
}

func (m margin) strip(src string, part text.Span) Code {
	if m == (margin{}) || part.Empty() {
		return Code{Text: part.In(src), start: part.Start}
	}
	var out strings.Builder
	var lines []codeLine
	at := part.Start
	for line := range strings.Lines(part.In(src)) {
		cut := 0
		if at == 0 || src[at-1] == '\n' {
			cut = m.lengthIn(line)
		}
		lines = append(lines, codeLine{out.Len(), at + cut})
		out.WriteString(line[cut:])
		at += len(line)
	}
	return Code{Text: out.String(), lines: lines}
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// Backticked yields the start and end of each pair of backticks that has text between them, within a line.
func Backticked(src string, from int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for opening := -1; ; from++ {
			n := strings.IndexByte(src[from:], '`')
			if n < 0 {
				return
			}
			from += n
			switch {
			case opening < 0 || n == 0 || strings.Contains(src[opening:from], "\n"):
				opening = from
			case yield(opening, from+1):
				opening = -1
			default:
				return
			}
		}
	}
}
