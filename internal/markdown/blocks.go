package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"

	"skillsp/internal/text"
)

// depthLimited opens a list or quote only so deep, since every line costs a step
// per level. Anything deeper is read as prose.
type depthLimited struct{ parser.BlockParser }

func (p depthLimited) Open(parent ast.Node, reader mdtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	const deepest = 24
	if len(pc.OpenedBlocks()) > deepest {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// restOfLine returns what the reader has yet to read of its line, without the
// indentation and the line end.
func (md *textReader) restOfLine(reader mdtext.Reader) text.Span {
	_, at := reader.Position()
	return md.trimmed(md.span(at.Start, at.Stop))
}

// trimmed returns a span without the white space at its ends.
func (md *textReader) trimmed(span text.Span) text.Span {
	for span.Start < span.End && isSpace(md.src[span.End-1]) {
		span.End--
	}
	for span.Start < span.End && isSpace(md.src[span.Start]) {
		span.Start++
	}
	return span
}

type fenceParser struct{ parser.BlockParser }

func (p fenceParser) Open(parent ast.Node, reader mdtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	md := pc.(reading)
	opening := md.restOfLine(reader)
	node, state := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		md.fences = append(md.fences, md.fenceOpenedBy(opening))
	}
	return node, state
}

func (md *textReader) fenceOpenedBy(opening text.Span) Fence {
	language, _, _ := strings.Cut(strings.TrimLeft(opening.In(md.src), "`~ \t"), " ")
	return Fence{Language: language, Opening: opening, Span: opening}
}

func (p fenceParser) Continue(node ast.Node, reader mdtext.Reader, pc parser.Context) parser.State {
	md := pc.(reading)
	fence := &md.fences[len(md.fences)-1]
	line := md.restOfLine(reader)
	if line.Empty() {
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	fence.Span.End = line.End
	// Only a line that may close the fence is worth goldmark's bookkeeping.
	if md.src[line.Start] != md.src[fence.Opening.Start] {
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	state := p.BlockParser.Continue(node, reader, pc)
	fence.Closed = state&parser.Continue == 0
	return state
}

// verbatimParser opens a block for the two kinds of HTML whose lines are not
// Markdown: a comment and <code>. One that never ends is half typed,
// and hides nothing.
type verbatimParser struct{ parser.BlockParser }

func (verbatimParser) Open(_ ast.Node, reader mdtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	md := pc.(reading)
	line := md.restOfLine(reader)
	rest := md.src[line.Start:]
	kind, closer := Comment, "-->"
	switch {
	case strings.HasPrefix(rest, "<!--") && md.verbatimEnd <= line.Start && line.Start < md.commentsEnd:
	case strings.HasPrefix(rest, "<code>"):
		kind, closer = CodeTag, "</code>"
		if next := strings.Index(rest[1:], "<code>"); next >= 0 {
			rest = rest[:next+1]
		}
	default:
		return nil, parser.NoChildren
	}
	length := strings.Index(rest, closer)
	if length < 0 || line.Start+length < line.End {
		return nil, parser.NoChildren
	}
	md.regions = append(md.regions, Region{Span: text.Span{Start: line.Start, End: line.Start + length + len(closer)}, Kind: kind})
	md.verbatimEnd = line.Start + length
	reader.AdvanceToEOL()
	return ast.NewHTMLBlock(ast.HTMLBlockType2), parser.NoChildren
}

func (verbatimParser) Continue(_ ast.Node, reader mdtext.Reader, pc parser.Context) parser.State {
	md := pc.(reading)
	line := md.restOfLine(reader)
	reader.AdvanceToEOL()
	if line.End > md.verbatimEnd {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

// listParser spares goldmark the work of preparing a list for a page.
type listParser struct{ parser.BlockParser }

func (listParser) Close(ast.Node, mdtext.Reader, parser.Context) {}

// paragraphParser cuts a paragraph down to the part that may hold a link or a
// code span, since goldmark goes through the rest byte by byte.
type paragraphParser struct {
	parser.BlockParser
	shortcut bool
}

func (p paragraphParser) Close(node ast.Node, reader mdtext.Reader, pc parser.Context) {
	md, lines := pc.(reading), node.Lines()
	// One that turns into an underlined heading is closed before it is transformed.
	if p.BlockParser.Close(node, reader, pc); md.finished != node || lines.Len() == 0 {
		return
	}
	whole := md.extent(node)
	if p.shortcut && md.plainParagraph(whole) {
		lines.SetSliced(0, 0)
		return
	}
	marked := markedPart(whole.In(md.src))
	start, end := whole.Start-md.base+marked.Start, whole.Start-md.base+marked.End
	kept := 0
	for i := range lines.Len() {
		if line := lines.At(i); max(line.Start, start) < min(line.Stop, end) {
			lines.Set(kept, mdtext.NewSegment(max(line.Start, start), min(line.Stop, end)))
			kept++
		}
	}
	lines.SetSliced(0, kept)
}

func markedPart(paragraph string) text.Span {
	bracket, tick := strings.IndexByte(paragraph, '['), strings.IndexByte(paragraph, '`')
	part := text.Span{Start: bracket, End: len(paragraph)}
	switch {
	case bracket < 0 && tick < 0:
		return text.Span{}
	case bracket < 0:
		part = text.Span{Start: tick, End: strings.LastIndexByte(paragraph, '`') + 1}
	case 0 <= tick && tick < bracket:
		part.Start = tick
	}
	part.Start = len(strings.TrimRight(paragraph[:part.Start], `\!`))
	return part
}

func isSpace(c byte) bool { return isBlank(c) || c == '\n' || c == '\r' }
