package python

import (
	"strings"
	"unicode/utf8"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// MaxSize is the length in bytes of the longest source that is read.
const MaxSize = 1 << 20

const (
	maxBrackets = 200  // as in Python
	maxDepth    = 1000 // of blocks and expressions; each operator, call or elif of a chain counts
)

// Parse reads a source. It never returns nil. It accepts all that any of Python 3.8 to 3.14 compiles, and some rare
// forms that none does.
func Parse(src string) *Module {
	if len(src) > MaxSize {
		cause := message.New("the code is larger than %d KiB, which is skillsp's limit", MaxSize>>10)
		return &Module{Source: src, Error: &Error{Cause: cause, OverLimit: true}}
	}
	p := &parser{}
	m := p.module(src)
	for rule := own; rule <= unchanged && m.Error != nil && p.hasLoneBackslash; rule++ {
		old := &parser{lexer: lexer{rule: rule}}
		if again := old.module(src); again.Error == nil {
			m = again
		}
	}
	if m.Error != nil && mayBeMisread(src, m.Error.Span) {
		m.Error = &Error{Span: m.Error.Span, Cause: message.New("the code is not in UTF-8"), OverLimit: true}
	}
	m.origins = origins(m.Imports)
	return m
}

// mayBeMisread reports whether an error may come from the encoding. In GBK, Big5 and Shift JIS, the second byte of a
// character can be that of a backslash or a brace.
func mayBeMisread(src string, at text.Span) bool {
	if utf8.ValidString(src) {
		return false
	}
	for i := 1; i < len(src); i++ {
		if src[i-1] >= utf8.RuneSelf && (i-1 == at.Start || strings.IndexByte("@[\\]^`{|}~", src[i]) >= 0) {
			return true
		}
	}
	return false
}

type parser struct {
	lexer
	tok   *token    // the current one, in line
	index int       // of tok
	last  text.Span // the token before it, not counting line ends and indentation
	depth int
	scope scope
	// begun means that there was a statement other than the docstring and imports from __future__.
	begun      bool
	statements int // the number of simple ones
	imports    []*Import
	stack      []Node // the items of the lists that are being parsed
	decoded    []byte

	lists      slab[Node]
	names      slab[Name]
	attributes slab[Attribute]
	calls      slab[Call]
	texts      slab[String]
	assigns    slab[Assign]
}

// scope says which jumps are allowed.
type scope struct{ inFunction, inLoop bool }

// slab allocates many values at once.
type slab[T any] []T

func (s *slab[T]) several(n int) []T {
	if n > len(*s) {
		*s = make([]T, max(n, 32))
	}
	values := (*s)[:n:n]
	*s = (*s)[n:]
	return values
}

func (s *slab[T]) new() *T { return &s.several(1)[0] }

func (p *parser) module(src string) (m *Module) {
	m = &Module{located: located{text.Span{End: len(src)}}, Source: src}
	defer func() {
		m.Imports = p.imports
		switch failure := recover().(type) {
		case nil:
		case *Error:
			m.Error = failure
		default:
			panic(failure)
		}
	}()
	p.src, p.margins = src, []margin{{}}
	p.at = len(src) - len(strings.TrimPrefix(src, text.BOM))
	p.readLine()
	p.tok = &p.line[0]
	for p.tok.kind != endOfFile {
		p.statement()
		m.Body = append(m.Body, p.stack...)
		p.stack = p.stack[:0]
	}
	return m
}

// next moves on, and returns the token that it leaves.
func (p *parser) next() token {
	left := *p.tok
	if left.kind >= identifier {
		p.last = left.span()
	}
	p.index++
	if p.index == len(p.line) {
		p.readLine()
		p.index = 0
	}
	p.tok = &p.line[p.index]
	return left
}

// peek returns the token after the current one, within the line.
func (p *parser) peek() *token { return &p.line[min(p.index+1, len(p.line)-1)] }

// is reports whether the current token is a certain operator or keyword.
func (p *parser) is(word string) bool { return p.tok.text == word }

func (p *parser) accept(word string) bool {
	if p.tok.text != word {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(word string) {
	switch {
	case p.accept(word):
	case p.tok.kind == endOfLine:
		fail(p.last, message.New("%q is missing at the end of the line", word))
	case strings.Contains(")]}", word) && p.startsExpression():
		fail(p.last, message.New("a comma or an operator is missing after %s", p.describe(p.last)))
	default:
		p.unexpected()
	}
}

func (p *parser) unexpected() {
	switch p.tok.kind {
	case indent:
		fail(p.tok.span(), message.New("the line is indented, but no block starts before it"))
	case endOfLine, endOfFile, dedent:
		fail(p.last, message.New("the line ends too early, after %s", p.describe(p.last)))
	default:
		fail(p.tok.span(), message.New("%s is not expected here", p.describe(p.tok.span())))
	}
}

// describe names a token without repeating a string, which may be long or secret.
func (p *parser) describe(span text.Span) message.Message {
	word := span.In(p.src)
	if strings.ContainsAny(word, `"'`) {
		return message.New("a string")
	}
	return message.New("%q", text.CodePoints.Cut(word, 30))
}

func (p *parser) start() int { return int(p.tok.start) }

// from returns the place of a node that ends with the last token.
func (p *parser) from(start int) located { return located{text.Span{Start: start, End: p.last.End}} }

// deepen counts a level of the tree. The caller restores p.depth.
func (p *parser) deepen() {
	p.depth++
	if p.depth > maxDepth {
		failDeep(p.tok.span())
	}
}

func (p *parser) push(node Node) { p.stack = append(p.stack, node) }

// take removes and returns what was pushed since the stack had a length.
func (p *parser) take(base int) []Node {
	if base == len(p.stack) {
		return nil
	}
	nodes := p.lists.several(len(p.stack) - base)
	copy(nodes, p.stack[base:])
	p.stack = p.stack[:base]
	return nodes
}

func (p *parser) identifier() string {
	if p.tok.kind != identifier {
		p.unexpected()
	}
	return p.next().name()
}

func (p *parser) name() *Name {
	name := p.names.new()
	name.ID = p.identifier()
	name.span = p.last
	return name
}

func (p *parser) boundName() *Name {
	name := p.name()
	name.Bound = true
	return name
}
