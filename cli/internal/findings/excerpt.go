package findings

import (
	"strings"

	"skillsp/internal/text"
)

// excerpt is the first line of a finding: printable, and short enough to fit a terminal.
type excerpt struct {
	line          string // a copy, so that it does not keep the file's text in memory
	indent, width int32  // the columns before the marked text, and of that text
}

func excerptOf(src string, line, mark text.Span) excerpt {
	from := min(max(mark.Start, line.Start), line.End)
	to := min(max(mark.End, line.Start), line.End)
	before, marked, after := shorten(src[line.Start:from], src[from:to], src[to:line.End])
	printable := func(s string) string { return text.Printable(strings.ReplaceAll(s, "\t", " ")) }
	before, marked, after = printable(before), printable(marked), printable(after)
	return excerpt{strings.Clone(before + marked + after), int32(text.Width(before)), int32(text.Width(marked))}
}

func shorten(before, marked, after string) (shortBefore, shortMarked, shortAfter string) {
	const maxContext, maxMarked = 30, 60 // columns
	shortBefore = text.LastColumns(before, maxContext)
	if len(shortBefore) < len(before) {
		shortBefore = "…" + shortBefore
	}
	shortMarked = text.FirstColumns(marked, maxMarked)
	shortAfter = text.FirstColumns(after, maxContext)
	if len(shortMarked) < len(marked) {
		shortAfter = "…"
	} else if len(shortAfter) < len(after) {
		shortAfter += "…"
	}
	return shortBefore, shortMarked, shortAfter
}
