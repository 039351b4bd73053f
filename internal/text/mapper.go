package text

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// Unit is what a column counts.
type Unit int

// The units of a column.
const (
	UTF16      Unit = iota // the protocol's default, and a JavaScript string's length
	Bytes                  // what Neovim and Helix prefer
	CodePoints             // the command line's columns
)

func (u Unit) width(r rune, size int) int {
	switch u {
	case Bytes:
		return size
	case UTF16:
		return utf16.RuneLen(r)
	default:
		return 1
	}
}

// Len returns the length of s in this unit.
func (u Unit) Len(s string) int {
	if u == Bytes {
		return len(s)
	}
	n := 0
	for _, r := range s {
		n += u.width(r, 1)
	}
	return n
}

// Cut returns the longest start of s that is at most n units long and ends
// between two characters.
func (u Unit) Cut(s string, n int) string {
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		n -= u.width(r, size)
		if n < 0 {
			return s[:i]
		}
		i += size
	}
	return s
}

// Position is a line and a column, both from 0.
type Position struct{ Line, Column int }

// Mapper converts between byte offsets, which everything inside skillsp uses,
// and positions, which editors and reports use. A line ends at "\n", "\r\n" or
// a lone "\r", as in the protocol. A leading byte-order mark has no width,
// because editors do not show it. Values out of range are clamped.
type Mapper struct {
	src         string
	starts      []int
	unit        Unit
	checkpoints func() []checkpoint // only a long line needs them
}

// checkpoint is a byte offset, with the length of the text before it in the mapper's unit.
type checkpoint struct{ offset, length int }

// stride is the distance between checkpoints. It limits the bytes that are counted for one position.
const stride = 1024

// NewMapper indexes src for columns in the given unit.
func NewMapper(src string, unit Unit) *Mapper {
	starts := []int{len(src) - len(strings.TrimPrefix(src, BOM))}
	for i := range len(src) {
		c := src[i]
		if c <= '\r' && (c == '\n' || c == '\r' && !strings.HasPrefix(src[i+1:], "\n")) {
			starts = append(starts, i+1)
		}
	}
	m := &Mapper{src: src, starts: starts, unit: unit}
	m.checkpoints = sync.OnceValue(m.findCheckpoints)
	return m
}

func (m *Mapper) findCheckpoints() []checkpoint {
	checkpoints := []checkpoint{{}}
	for at := range m.src {
		if last := checkpoints[len(checkpoints)-1]; at-last.offset >= stride {
			checkpoints = append(checkpoints, checkpoint{at, last.length + m.unit.Len(m.src[last.offset:at])})
		}
	}
	return checkpoints
}

func (m *Mapper) length(span Span) int {
	if span.End-span.Start <= 2*stride {
		return m.unit.Len(span.In(m.src))
	}
	upTo := func(offset int) int {
		checkpoints := m.checkpoints()
		last := checkpoints[sort.Search(len(checkpoints), func(i int) bool { return checkpoints[i].offset > offset })-1]
		return last.length + m.unit.Len(m.src[last.offset:offset])
	}
	return upTo(span.End) - upTo(span.Start)
}

// Line returns the span of a line, without its line end.
func (m *Mapper) Line(line int) Span {
	if line >= len(m.starts) {
		return At(len(m.src))
	}
	line = max(line, 0)
	span := Span{m.starts[line], len(m.src)}
	if line+1 < len(m.starts) {
		span.End = m.starts[line+1]
	}
	span.End = span.Start + len(strings.TrimRight(span.In(m.src), "\r\n"))
	return span
}

// Position returns the position of a byte offset.
func (m *Mapper) Position(offset int) Position {
	offset = min(max(offset, m.starts[0]), len(m.src))
	line := sort.SearchInts(m.starts, offset+1) - 1
	span := m.Line(line)
	return Position{line, m.length(Span{span.Start, min(offset, span.End)})}
}

// Offset returns the byte offset of a position.
func (m *Mapper) Offset(p Position) int {
	span := m.Line(p.Line)
	return span.Start + len(m.unit.Cut(span.In(m.src), p.Column))
}
