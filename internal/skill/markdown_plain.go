package skill

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
)

// plainParser passes over a top-level paragraph, list or table that can hold no
// code, link or heading. Its nodes would be most of goldmark's work.
type plainParser struct{ parser.BlockParser }

func (plainParser) Trigger() []byte {
	first := []byte("-*+|0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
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
	var plain bool
	if md.plainEnd, plain = plainRun(md.src, md.base+at.Start); !plain {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return ast.NewThematicBreak(), parser.NoChildren
}

func (plainParser) Continue(_ ast.Node, reader mdtext.Reader, pc parser.Context) parser.State {
	md := pc.(reading)
	if _, at := reader.Position(); md.base+at.Start >= md.plainEnd {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// plainRun reads lines up to an unindented one after a blank one, where every
// block ends, or up to one that may be more than prose. It returns where it stopped.
func plainRun(src string, at int) (end int, plain bool) {
	for blank := false; at < len(src) && (!blank || src[at] <= ' '); {
		next := len(src)
		if n := strings.IndexByte(src[at:], '\n'); n >= 0 {
			next = at + n + 1
		}
		line := strings.TrimRight(src[at:next], " \r\n")
		if blank = line == ""; !blank && !isPlain(line) {
			return next, false
		}
		at = next
	}
	return at, true
}

// mayBeMarkup has the characters that start code, a link, HTML or a heading.
var mayBeMarkup = [256]bool{'`': true, '[': true, '<': true, '#': true, '~': true, '\t': true}

func isPlain(line string) bool {
	for i := range len(line) {
		if mayBeMarkup[line[i]] {
			return false
		}
	}
	last := line[len(line)-1]
	return last > ' ' && last != '-' && last != '=' && !strings.Contains(line, "    ")
}
