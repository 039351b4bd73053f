package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
)

// plainParser passes over top-level paragraphs, lists and tables that can hold no link,
// block of code, path in backticks or heading that is wanted. Their nodes would be most of goldmark's work.
type plainParser struct{ parser.BlockParser }

func (plainParser) Trigger() []byte {
	first := []byte("#-*+|0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
	for lead := byte(0xC2); lead <= 0xF4; lead++ { // of a character in UTF-8
		first = append(first, lead)
	}
	return first
}

func (plainParser) CanInterruptParagraph() bool { return false }

func (plainParser) Open(parent ast.Node, reader mdtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	md := pc.(reading)
	_, at := reader.Position()
	if parent.Kind() != ast.KindDocument || md.base+at.Start < md.plainEnd {
		return nil, parser.NoChildren
	}
	end := md.base + at.Start
	for plain := true; plain && end < len(md.src); {
		if md.plainEnd, plain = md.plainRun(end); plain {
			end = md.plainEnd
		}
	}
	if end == md.base+at.Start {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	line, _ := reader.Position()
	reader.SetPosition(line, mdtext.NewSegment(end-md.base, end-md.base))
	return ast.NewThematicBreak(), parser.NoChildren
}

func (plainParser) Continue(ast.Node, mdtext.Reader, parser.Context) parser.State {
	return parser.Close
}

// plainRun reads lines up to an unindented one after a blank one, where every
// block ends, or up to one that may be more than prose. It returns where it stopped.
func (md *textReader) plainRun(at int) (end int, plain bool) {
	src, stops, seen := md.src, markup, marks(0)
	if md.outlined {
		stops |= hashSign
	}
	for blank := false; at < len(src) && (!blank || src[at] <= ' '); {
		next := len(src)
		if n := strings.IndexByte(src[at:], '\n'); n >= 0 {
			next = at + n + 1
		}
		line := strings.TrimRight(src[at:next], " \r\n")
		seen |= marksIn(line)
		if blank = line == ""; seen&stops != 0 || seen&backtick != 0 && seen&pathSign != 0 {
			return next, false
		}
		at = next
	}
	return at, true
}

// marks are what a line has of the things that matter in a text.
type marks byte

const (
	markup   marks = 1 << iota // it may start a block of code, a link or HTML, or underline a heading
	backtick                   // which matters only around a path
	pathSign
	hashSign
)

var marksOf = [256]marks{'[': markup, '<': markup, '#': hashSign, '~': markup, '\t': markup, '`': backtick, '/': pathSign, '\\': pathSign}

func marksIn(line string) (found marks) {
	if line == "" {
		return 0
	}
	for i := range len(line) {
		found |= marksOf[line[i]]
		if line[i] == '.' && i+1 < len(line) && isLetter(line[i+1]) {
			found |= pathSign
		}
	}
	last := line[len(line)-1]
	endsInMarkup := last <= ' ' || last == '-' || last == '='
	hasFence := found&backtick != 0 && strings.Contains(line, "```")
	if endsInMarkup || hasFence || strings.Contains(line, "    ") {
		found |= markup
	}
	return found
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
