package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
)

type codeSpanParser struct{ parser.InlineParser }

func (p codeSpanParser) Parse(parent ast.Node, block mdtext.Reader, pc parser.Context) ast.Node {
	md := pc.(reading)
	_, from := block.Position()
	if md.abandoned(from.Start) {
		return nil
	}
	node := p.InlineParser.Parse(parent, block, pc)
	if node.Kind() != ast.KindCodeSpan || !node.HasChildren() {
		md.spend(parent, md.extent(parent).End-md.base-from.Start+parent.Lines().Len()*16)
		return node
	}
	_, to := block.Position()
	inner := md.span(node.FirstChild().(*ast.Text).Segment.Start, node.LastChild().(*ast.Text).Segment.Stop)
	md.regions = append(md.regions, Region{md.span(from.Start, to.Start), CodeSpan, inner})
	return node
}

type linkParser struct{ parser.InlineParser }

func (p linkParser) Parse(parent ast.Node, block mdtext.Reader, pc parser.Context) ast.Node {
	md := pc.(reading)
	line, from := block.PeekLine()
	if md.abandoned(from.Start) {
		return nil
	}
	node := p.InlineParser.Parse(parent, block, pc)
	if line[0] != ']' {
		return node
	}
	var target []byte
	switch link := node.(type) {
	case *ast.Link:
		target = link.Destination
	case *ast.Image:
		target = link.Destination
	default:
		md.spend(parent, len(line)+parent.Lines().Len())
		return node
	}
	md.spend(parent, parent.Lines().Len()+from.Start-node.Pos())
	md.labels = append(md.labels, md.span(node.Pos(), from.Start))
	// The target of a link by label stands in its definition.
	_, to := block.Position()
	whole := md.span(from.Start, to.Start)
	if inner, ok := md.locate(target); ok && inner.Overlaps(whole) {
		md.regions = append(md.regions, Region{whole, Destination, inner})
	}
	return node
}

func (p linkParser) CloseBlock(parent ast.Node, block mdtext.Reader, pc parser.Context) {
	p.InlineParser.(parser.CloseBlocker).CloseBlock(parent, block, pc)
}
