package markdown

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"skillsp/internal/text"
)

// textReader collects the results of goldmark's parse. Its tree lacks the
// ends of most constructs, so the parsers are wrapped to note them as they go.
type textReader struct {
	src    string
	source []byte // the parsed part alone, as goldmark sees it
	base   int    // where source starts in src
	end    int    // where reading stopped in src
	budget int

	outlined  bool // the headings and anchors are wanted
	mayDefine bool // the text may define a label, which makes a link of a word in brackets

	regions  []Region
	labels   []text.Span
	fences   []Fence
	headings []Heading
	anchors  []Anchor
	finished *ast.Paragraph // the last one that is known to stay a paragraph, once it closes

	commentsEnd int // no comment that opens at or after it is closed
	verbatimEnd int // where the comment or <code> that is being read ends
	plainEnd    int // where the last search for plain lines stopped
}

// workBudget bounds the steps that goldmark may spend on looking ahead, which
// is quadratic for some inputs, to a few hundredths of a second.
const workBudget = 20 << 20

// grammar is CommonMark without emphasis and HTML, which holds no state: an
// HTML block would swallow the links and fences that follow a tag.
var grammar = newGrammar(true)

// newGrammar returns the parser. A test compares it with one that takes no shortcuts.
func newGrammar(shortcuts bool) parser.Parser {
	var first []util.PrioritizedValue
	if shortcuts {
		first = append(first, util.Prioritized(plainParser{parser.NewThematicBreakParser()}, 0))
	}
	return parser.NewParser(
		parser.WithBlockParsers(first...),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(listParser{depthLimited{parser.NewListParser()}}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(fenceParser{parser.NewFencedCodeBlockParser()}, 700),
			util.Prioritized(depthLimited{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(verbatimParser{parser.NewHTMLBlockParser()}, 900),
			util.Prioritized(paragraphParser{parser.NewParagraphParser(), shortcuts}, 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(codeSpanParser{parser.NewCodeSpanParser()}, 100),
			util.Prioritized(linkParser{parser.NewLinkParser()}, 200),
		),
		parser.WithParagraphTransformers(util.Prioritized(definitionParser{}, 100)),
	)
}

// reading carries the textReader to the wrapped parsers.
type reading struct {
	parser.Context
	*textReader
}

// readers lend their memory to one reading after the other.
var readers = sync.Pool{New: func() any { return new(textReader) }}

func (md *textReader) read(grammar parser.Parser, src string, within text.Span, outlined bool) {
	*md = textReader{
		outlined: outlined, src: src[:within.End], base: within.Start, end: within.End, budget: workBudget, commentsEnd: -1,
		source: append(md.source[:0], within.In(src)...), regions: md.regions[:0], labels: md.labels[:0], fences: md.fences[:0], headings: md.headings[:0],
	}
	md.mayDefine = strings.Contains(within.In(src), "]:")
	if strings.Contains(md.src, "<!--") {
		md.commentsEnd = strings.LastIndex(md.src, "-->")
	}
	md.blocks(grammar.Parse(mdtext.NewReader(md.source), parser.WithContext(reading{parser.NewContext(), md})))
	for _, f := range md.fences {
		md.regions = append(md.regions, Region{Span: f.Span})
	}
	slices.SortFunc(md.regions, func(a, b Region) int { return a.Start - b.Start })
	md.regions = slices.DeleteFunc(md.regions, func(r Region) bool { return r.End > md.end })
	md.fences = slices.DeleteFunc(md.fences, func(f Fence) bool { return f.Span.End > md.end })
	md.headings = slices.DeleteFunc(md.headings, func(h Heading) bool { return h.Span.End > md.end })
	md.anchors = slices.DeleteFunc(md.anchors, func(a Anchor) bool { return a.Span.End > md.end })
}

func (md *textReader) blocks(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			if md.outlined {
				md.heading(node)
			}
		case *ast.CodeBlock:
			md.regions = append(md.regions, Region{Span: md.extent(node)})
		case *ast.LinkReferenceDefinition:
			// A footnote has the shape of a definition.
			if inner, ok := md.locate(node.Destination); ok && node.Label[0] != '^' {
				md.regions = append(md.regions, Region{text.Span{Start: md.extent(node).Start, End: inner.End}, Destination, inner})
			}
		case *ast.List, *ast.ListItem, *ast.Blockquote:
			md.blocks(node)
		}
	}
}

func (md *textReader) span(start, end int) text.Span {
	return text.Span{Start: md.base + start, End: md.base + end}
}

// extent covers the lines of a block.
func (md *textReader) extent(block ast.Node) text.Span {
	lines := block.Lines()
	if lines.Len() == 0 {
		return text.At(md.base + block.Pos())
	}
	return md.span(lines.At(0).Start, lines.At(lines.Len()-1).Stop)
}

// locate finds a link's destination, which goldmark gives as a slice of the
// source and without a position.
func (md *textReader) locate(part []byte) (text.Span, bool) {
	start := cap(md.source) - cap(part)
	if len(part) == 0 || start < 0 || start >= len(md.source) || &md.source[start] != &part[0] {
		return text.Span{}, false
	}
	return md.span(start, start+len(part)), true
}

// spend charges work on a block, and gives up from that block on when the
// budget runs out.
func (md *textReader) spend(block ast.Node, steps int) {
	if md.budget -= steps; md.budget < 0 {
		md.end, md.budget = min(md.end, md.extent(block).Start), workBudget
	}
}

// abandoned reports whether an offset in source is past where reading stopped.
func (md *textReader) abandoned(offset int) bool { return md.base+offset >= md.end }

type definitionParser struct{}

func (definitionParser) Transform(node *ast.Paragraph, reader mdtext.Reader, pc parser.Context) {
	md, lines := pc.(reading), node.Lines()
	md.finished = node
	whole := md.extent(node).In(md.src)
	if !strings.HasPrefix(strings.TrimLeft(whole, " \t"), "[") {
		return
	}
	md.spend(node, strings.Count(whole, "]:")*lines.Len())
	if !md.abandoned(lines.At(0).Start) {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
	}
}
