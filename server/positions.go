package server

import (
	"strings"

	"go.lsp.dev/protocol"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// mapper converts between the byte offsets and the editor's positions in one file.
type mapper struct {
	lines *text.Mapper
	shift int // bytes that lines contains before the file's first
	first int // the first offset that the editor can reach
}

// literalMapper counts a leading byte-order mark, as an editor that sends one does.
func literalMapper(src string, unit text.Unit) mapper {
	return mapper{lines: text.NewMapper(text.BOM+src, unit), shift: len(text.BOM)}
}

type mapperKey struct {
	unit    text.Unit
	literal bool
}

type recentFilesKey struct{}

// file returns the content of a file. The snapshot keeps the texts of only a few recent files that are not open.
func (st *state) file(path string) *files.File {
	view := st.snapshot.View
	if _, open := st.open[path]; open {
		return view.Read(path)
	}
	recent := memo.Of(&st.snapshot.Derived, recentFilesKey{}, func() *memo.Recent[*files.File] { return new(memo.Recent[*files.File]) })
	return recent.Get(path, func(string) *files.File { return view.Scratch(path).Read(path) })
}

func (st *state) mapper(path string) mapper { return st.mapperOf(path, st.file(path)) }

// requestMapper is mapper for the positions in a request. It makes the snapshot keep the text, because a
// feature reads the file again, and a closed file may have changed on the disk by then.
func (st *state) requestMapper(path string) mapper {
	return st.mapperOf(path, st.snapshot.View.Read(path))
}

func (st *state) mapperOf(path string, file *files.File) mapper {
	key := mapperKey{st.can.unit, strings.HasPrefix(st.open[path].text, text.BOM)}
	return memo.Of(&file.Derived, key, func() mapper {
		if key.literal {
			return literalMapper(file.Text, key.unit)
		}
		lines := text.NewMapper(file.Text, key.unit)
		return mapper{lines: lines, first: lines.Line(0).Start}
	})
}

func (m mapper) offset(p protocol.Position) int {
	return m.lines.Offset(text.Position{Line: int(p.Line), Column: int(p.Character)}) - m.shift
}

func (m mapper) span(r protocol.Range) text.Span {
	start, end := m.offset(r.Start), m.offset(r.End)
	return text.Span{Start: min(start, end), End: max(start, end)}
}

func (m mapper) position(offset int) protocol.Position {
	p := m.lines.Position(offset + m.shift)
	return protocol.Position{Line: uint32(p.Line), Character: uint32(p.Column)}
}

func (m mapper) rangeOf(span text.Span) protocol.Range {
	return protocol.Range{Start: m.position(span.Start), End: m.position(span.End)}
}

// reaches reports whether the editor can make an edit. It cannot change a
// byte-order mark that it hides.
func (m mapper) reaches(edit text.Edit) bool { return edit.Empty() || edit.Start >= m.first }

func (st *state) location(path string, span text.Span) protocol.Location {
	location := protocol.Location{URI: st.uriOf(path)}
	// The start of a file needs no reading, and the file may be large.
	if span != (text.Span{}) {
		location.Range = st.mapper(path).rangeOf(span)
	}
	return location
}

// keptRange is the summary of a file that says where a finding is.
type keptRange struct {
	span text.Span
	at   protocol.Range
}

// keptLocation is location for a finding, which each scan publishes again. It reads a closed file only for a new span.
func (st *state) keptLocation(path string, span text.Span) protocol.Location {
	view := st.snapshot.View
	if _, open := st.open[path]; open || span == (text.Span{}) {
		return st.location(path, span)
	}
	matches := func(known keptRange) bool { return known.span == span }
	if known, ok := files.KnownSummary(view, path, matches); ok {
		return protocol.Location{URI: st.uriOf(path), Range: known.at}
	}
	location := st.location(path, span)
	if file := st.file(path); file.Err == nil {
		memo.Keep(&file.Version().Summaries, matches, keptRange{span, location.Range})
	}
	return location
}

// cursor returns the file and the offset that a request is about.
func (st *state) cursor(params protocol.TextDocumentPositionParams) (path string, offset int, ok bool) {
	path, ok = pathOf(params.TextDocument.URI)
	if ok {
		offset = st.requestMapper(path).offset(params.Position)
	}
	return path, offset, ok
}
