package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"

	"skillsp/internal/text"
)

// plainParser reads the top-level blocks that need no tree: fences that are not indented, and paragraphs, lists, quotes
// and tables that can contain no link, block of code or heading that is wanted. Their nodes would be most of goldmark's work.
type plainParser struct{ parser.BlockParser }

func (plainParser) Trigger() []byte {
	first := []byte("#-*+|>`0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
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
		if ticks := openingTicks(md.src[end:]); ticks != "" {
			end = md.plainFence(end, ticks)
		} else if md.plainEnd, plain = md.plainRun(end); plain {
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

// openingTicks returns the backticks with which a text opens a fence, or "".
func openingTicks(src string) string {
	if !strings.HasPrefix(src, "```") {
		return ""
	}
	rest := strings.TrimLeft(src, "`")
	if info, _, _ := strings.Cut(rest, "\n"); strings.Contains(info, "`") {
		return ""
	}
	return src[:len(src)-len(rest)]
}

// plainFence reads the top-level fence that opens at the start of a line, and returns where the line after it starts.
func (md *textReader) plainFence(start int, ticks string) (end int) {
	const maxIndent = 3
	end = text.NextLine(md.src, start)
	fence := md.fenceOpenedBy(md.trimmed(text.Span{Start: start, End: end}))
	for end < len(md.src) && !fence.Closed {
		line := md.src[end:text.NextLine(md.src, end)]
		if rest := strings.TrimLeft(line, " "); len(line)-len(rest) <= maxIndent && strings.HasPrefix(rest, ticks) {
			fence.Closed = strings.TrimLeft(strings.TrimLeft(rest, "`"), " \t\r\n") == ""
		}
		end += len(line)
	}
	fence.Span = md.trimmed(text.Span{Start: start, End: end})
	md.fences = append(md.fences, fence)
	return end
}

// plainRun reads lines up to one at which every block ends: a fence, or an unindented line after a blank one. It
// stops earlier at a line that may be more than prose and code spans. It returns where it stopped.
func (md *textReader) plainRun(at int) (end int, plain bool) {
	src, stops, seen := md.src, markup, marks(0)
	if md.outlined {
		stops |= hashSign
	}
	before, paired := len(md.regions), true
	for blank := false; at < len(src) && (!blank || src[at] <= ' ') && openingTicks(src[at:]) == ""; {
		next := text.NextLine(src, at)
		line := strings.TrimRight(src[at:next], " \r\n")
		found := marksIn(line)
		if found&backtick != 0 && paired {
			paired = md.plainSpans(text.Span{Start: at, End: at + len(line)})
		}
		seen |= found
		if seen&stops != 0 || found&bracket != 0 && md.mayLink(line) || !paired && seen&pathSign != 0 {
			md.regions = md.regions[:before]
			return next, false
		}
		blank, at = line == "", next
	}
	if seen&pathSign == 0 {
		md.regions = md.regions[:before]
	}
	return at, true
}

// plainParagraph adds the code spans of a paragraph, if it has nothing else and plainSpans can read them.
func (md *textReader) plainParagraph(paragraph text.Span) bool {
	if strings.Contains(paragraph.In(md.src), "]") && md.mayLink(paragraph.In(md.src)) {
		return false
	}
	before := len(md.regions)
	for line := range text.Lines(md.src, paragraph) {
		if !md.plainSpans(line) {
			md.regions = md.regions[:before]
			return false
		}
	}
	return true
}

// mayLink reports whether a bracket in a part of the text can belong to a link. Many brackets are
// always left to the parser, so that they count toward its budget of work.
func (md *textReader) mayLink(part string) bool {
	const maxBrackets = 8
	return md.mayDefine || strings.Contains(part, "](") || strings.Count(part, "]") > maxBrackets
}

// plainSpans adds the code spans of a line. It returns false unless each is between single backticks in that line,
// without an escape or padding. Such spans are the same in whichever block the line is.
func (md *textReader) plainSpans(line text.Span) bool {
	for rest := line.In(md.src); ; {
		prose, code, opens := strings.Cut(rest, "`")
		if !opens {
			return true
		}
		code, after, closes := strings.Cut(code, "`")
		if !closes || code == "" || code[0] <= ' ' || strings.HasSuffix(prose, `\`) || strings.HasPrefix(after, "`") {
			return false
		}
		end := line.End - len(after)
		inner := text.Span{Start: end - 1 - len(code), End: end - 1}
		md.regions = append(md.regions, Region{text.Span{Start: inner.Start - 1, End: end}, CodeSpan, inner})
		rest = after
	}
}

// marks are what a line has of the things that matter in a text.
type marks byte

const (
	markup   marks = 1 << iota // it may start a block of code or HTML, or underline a heading
	backtick                   // which matters only around a path or a tag
	pathSign
	hashSign
	bracket
	fullStop
)

var marksOf = [256]marks{']': bracket, '#': hashSign, '`': backtick, '/': pathSign, '\\': pathSign, '<': pathSign, '.': fullStop}

func marksIn(line string) (found marks) {
	if line == "" {
		return 0
	}
	for i := range len(line) {
		found |= marksOf[line[i]]
	}
	if found&(fullStop|pathSign) == fullStop && hasExtension(line) {
		found |= pathSign
	}
	last := line[len(line)-1]
	if last <= ' ' || last == '-' || last == '=' || mayOpenVerbatim(line) {
		found |= markup
	}
	return found
}

// hasExtension reports whether a letter follows some dot.
func hasExtension(line string) bool {
	for {
		_, line, _ = strings.Cut(line, ".")
		if line == "" {
			return false
		}
		if isLetter(line[0]) {
			return true
		}
	}
}

// mayOpenVerbatim reports whether a block of code or a comment may start after the marks of a line's lists and quotes.
func mayOpenVerbatim(line string) bool {
	at := 0
	for at < len(line) && isContainerMark(line[at]) {
		at++
	}
	lead, rest := line[:at], line[at:]
	return strings.Contains(lead, "    ") || strings.Contains(lead, "\t") ||
		strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") || strings.HasPrefix(rest, "<!--") || strings.HasPrefix(rest, "<code>")
}

func isContainerMark(c byte) bool {
	return c <= ' ' || '0' <= c && c <= '9' || c == '>' || c == '-' || c == '+' || c == '*' || c == '.' || c == ')'
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
