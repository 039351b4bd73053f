// Package text provides the basic tools for working with text: byte spans, edits, the position mapper, spelling
// suggestions, and ways to show untrusted text safely. It knows nothing about skills or files.
package text

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// BOM is the UTF-8 byte-order mark.
const BOM = "\uFEFF"

// Span is the half-open byte range [Start, End) of a text.
type Span struct{ Start, End int }

// At returns the empty span at an offset.
func At(offset int) Span { return Span{offset, offset} }

// In returns the part of src that the span covers.
func (s Span) In(src string) string { return src[s.Start:s.End] }

// Empty reports whether the span covers nothing.
func (s Span) Empty() bool { return s.Start >= s.End }

// Touches reports whether a cursor at offset is in the span or at either end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Overlaps reports whether the spans share a byte.
func (s Span) Overlaps(o Span) bool { return s.Start < o.End && o.Start < s.End }

// Edit replaces a span with new text.
type Edit struct {
	Span
	New string
}

// Apply returns src with the edits made. They must not overlap; insertions at
// one offset keep their order.
func Apply(src string, edits []Edit) string {
	edits = slices.Clone(edits)
	Sort(edits)
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(src[done:e.Start])
		out.WriteString(e.New)
		done = e.End
	}
	out.WriteString(src[done:])
	return out.String()
}

// Sort orders edits by their place.
func Sort(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
}

// Undo returns the edits that revert the given sorted edits to src.
func Undo(src string, edits []Edit) []Edit {
	undo, shift := make([]Edit, len(edits)), 0
	for i, e := range edits {
		undo[i] = Edit{Span{e.Start + shift, e.Start + shift + len(e.New)}, e.In(src)}
		shift += len(e.New) - (e.End - e.Start)
	}
	return undo
}

// After returns the position of the span after the sorted edits are made. If an end of the span is inside an edit,
// it moves to the start of that edit.
func (s Span) After(edits []Edit) Span {
	move := func(offset int) int {
		shift := 0
		for _, e := range edits {
			if e.End > offset {
				return min(offset, e.Start) + shift
			}
			shift += len(e.New) - (e.End - e.Start)
		}
		return offset + shift
	}
	return Span{move(s.Start), move(s.End)}
}

// LineAt returns the line that contains offset, without its line end.
func LineAt(src string, offset int) Span {
	line := Span{strings.LastIndexByte(src[:offset], '\n') + 1, len(src)}
	if n := strings.IndexByte(src[offset:], '\n'); n >= 0 {
		line.End = offset + n
	}
	if line.End > line.Start && src[line.End-1] == '\r' {
		line.End--
	}
	return line
}

// NextLine returns the start of the line after the one that contains offset, or
// the end of src.
func NextLine(src string, offset int) int {
	if n := strings.IndexByte(src[offset:], '\n'); n >= 0 {
		return offset + n + 1
	}
	return len(src)
}

// Lines yields the lines of a part of src, each without its line end.
func Lines(src string, within Span) iter.Seq2[Span, string] {
	return func(yield func(Span, string) bool) {
		start := within.Start
		for whole := range strings.Lines(within.In(src)) {
			line := strings.TrimSuffix(strings.TrimSuffix(whole, "\n"), "\r")
			if !yield(Span{start, start + len(line)}, line) {
				return
			}
			start += len(whole)
		}
	}
}

// EOL returns the line end that src uses first, or "\n".
func EOL(src string) string {
	n := strings.IndexByte(src, '\n')
	if n > 0 && src[n-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
