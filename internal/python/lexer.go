package python

import (
	"strings"
	"unicode/utf8"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	endOfLine
	indent
	dedent
	identifier
	reserved
	operator
	number
	literal     // a whole string that has no fields
	formatStart // the prefix and the opening quote of an f-string
	formatText
	formatEnd
)

type token struct {
	text       string // "" for a string or a part of one, so that it never equals an operator or a keyword
	start, end int32
	kind       tokenKind
	style      style // of a string or a part of one
	unicode    bool  // it is a name that is not all ASCII
}

func (t token) span() text.Span { return text.Span{Start: int(t.start), End: int(t.end)} }

// margin is the width of an indentation, with tab stops at every eighth column and at every column. Python requires
// that both order the lines alike.
type margin struct{ wide, narrow int }

// lexer splits one logical line at a time, so the parser can look ahead to the line's end.
type lexer struct {
	src              string
	at               int
	line             []token
	margins          []margin
	brackets         []int // where the open ones are
	rule             backslashRule
	hasLoneBackslash bool
}

// backslashRule says what the indentation is after a line that has only a backslash. The versions of Python differ.
type backslashRule int

const (
	ownOrNext backslashRule = iota // that of the backslash, or of the next line if it has none
	own
	unchanged // that of the current block
)

// fail ends the parse.
func fail(span text.Span, cause message.Message) { panic(&Error{Span: span, Cause: cause}) }

func failDeep(span text.Span) {
	panic(&Error{Span: span, OverLimit: true, Cause: message.New("the code is nested more deeply than skillsp's limit")})
}

func bytesAt(start, n int) text.Span { return text.Span{Start: start, End: start + n} }

// byteAt returns 0 past the end.
func (l *lexer) byteAt(at int) byte {
	if at < len(l.src) {
		return l.src[at]
	}
	return 0
}

// emit adds a token that ends at the current offset.
func (l *lexer) emit(kind tokenKind, start int) {
	l.line = append(l.line, token{text: l.src[start:l.at], start: int32(start), end: int32(l.at), kind: kind})
}

// readLine reads the next logical line, which ends with endOfLine or endOfFile.
func (l *lexer) readLine() {
	l.line = l.line[:0]
	width, start := l.readMargin()
	if l.at == len(l.src) {
		l.setMargin(margin{}, l.at)
		l.emit(endOfFile, l.at)
		return
	}
	l.setMargin(width, start)
	for l.skipSpace(); l.at < len(l.src) && !isLineEnd(l.src[l.at]); l.skipSpace() {
		l.readToken()
	}
	if len(l.brackets) > 0 {
		l.failUnclosed()
	}
	l.emit(endOfLine, l.at)
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// readMargin skips blank lines and comments, and measures the indentation of the next line.
func (l *lexer) readMargin() (width margin, start int) {
	var continued margin
	isContinued := false
	for start = l.at; l.at < len(l.src); l.at++ {
		switch l.src[l.at] {
		case ' ':
			width = margin{width.wide + 1, width.narrow + 1}
		case '\t':
			width = margin{width.wide/8*8 + 8, width.narrow + 1}
		case '\f':
			width = margin{}
		case '\n', '\r':
			width, continued, isContinued, start = margin{}, margin{}, false, l.at+1
		case '#':
			l.skipComment()
			l.at--
		case '\\':
			l.hasLoneBackslash, isContinued = true, true
			if l.rule == own {
				return width, start
			}
			if continued.wide == 0 {
				continued = margin{width.wide, width.wide}
			}
			l.skipContinuation()
			l.at--
		default:
			switch {
			case isContinued && l.rule == unchanged:
				width = l.margins[len(l.margins)-1]
			case continued.wide > 0:
				width = continued
			}
			return width, start
		}
	}
	return margin{}, l.at
}

func (l *lexer) setMargin(width margin, start int) {
	span := text.Span{Start: start, End: l.at}
	top := l.margins[len(l.margins)-1]
	consistent := width.narrow > top.narrow
	if width.wide > top.wide {
		l.margins = append(l.margins, width)
		l.line = append(l.line, token{start: int32(start), end: int32(l.at), kind: indent})
	} else {
		for width.wide < top.wide {
			l.margins = l.margins[:len(l.margins)-1]
			top = l.margins[len(l.margins)-1]
			l.emit(dedent, l.at)
		}
		if width.wide != top.wide {
			fail(span, message.New("the indentation matches no outer block"))
		}
		consistent = width.narrow == top.narrow
	}
	if !consistent {
		fail(span, message.New("the indentation mixes tabs and spaces"))
	}
}

// skipSpace skips what separates tokens. Inside brackets, that includes line ends.
func (l *lexer) skipSpace() {
	for l.at < len(l.src) {
		switch c := l.src[l.at]; {
		case c == ' ', c == '\t', c == '\f', isLineEnd(c) && len(l.brackets) > 0:
			l.at++
		case c == '#':
			l.skipComment()
		case c == '\\':
			l.skipContinuation()
		default:
			return
		}
	}
}

func (l *lexer) skipComment() {
	at := l.at
	for at < len(l.src) && !isLineEnd(l.src[at]) {
		at++
	}
	l.at = at
}

func (l *lexer) skipContinuation() {
	n := lineEndLength(l.src[l.at+1:])
	if n == 0 {
		fail(bytesAt(l.at, 1), message.New("a backslash outside a string must be the last character of its line"))
	}
	l.at += 1 + n
}

// lineEndLength returns the length of the line end that s starts with, or 0.
func lineEndLength(s string) int {
	switch {
	case strings.HasPrefix(s, "\r\n"):
		return 2
	case s != "" && isLineEnd(s[0]):
		return 1
	}
	return 0
}

func (l *lexer) readToken() {
	switch c := l.src[l.at]; {
	case isLetter(c), c >= utf8.RuneSelf:
		l.readWord()
	case c == '"', c == '\'':
		l.readString(l.at, 0)
	case isDigit(c), c == '.' && isDigit(l.byteAt(l.at+1)):
		l.readNumber()
	default:
		l.readOperator()
	}
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (l *lexer) readWord() {
	start, at := l.at, l.at
	for at < len(l.src) && (isLetter(l.src[at]) || isDigit(l.src[at])) {
		at++
	}
	l.at = at
	switch next := l.byteAt(at); {
	case next >= utf8.RuneSelf:
		l.readUnicodeName(start)
		return
	case next == '"', next == '\'':
		if prefix, ok := styleOf(l.src[start:at]); ok {
			l.readString(start, prefix)
			return
		}
	}
	switch l.src[start:at] {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
		"elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
		"not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		l.emit(reserved, start)
	default:
		l.emit(identifier, start)
	}
}

// readNumber leaves a letter that follows a number to the parser, as `1if a else 2` is valid.
func (l *lexer) readNumber() {
	start := l.at
	if digits := digitsOfBase(l.byteAt(start + 1)); l.src[start] == '0' && digits != "" {
		l.at += 2
		if l.skipDigits(digits) {
			l.emit(number, start)
			return
		}
		l.at = start
	}
	const decimal = "0123456789"
	l.skipDigits(decimal)
	whole := l.src[start:l.at]
	if l.byteAt(l.at) == '.' {
		l.at++
		l.skipDigits(decimal)
	}
	if mantissa := l.at; l.byteAt(l.at)|0x20 == 'e' {
		l.at++
		if sign := l.byteAt(l.at); sign == '+' || sign == '-' {
			l.at++
		}
		if !l.skipDigits(decimal) {
			l.at = mantissa
		}
	}
	if l.byteAt(l.at)|0x20 == 'j' {
		l.at++
	}
	// The lexer of Python takes the "e" of `01else` for an exponent, and then lets the zero pass.
	isInteger := l.at == start+len(whole) && l.byteAt(l.at) != 'e'
	if isInteger && whole[0] == '0' && strings.Trim(whole, "0_") != "" {
		fail(bytesAt(start, len(whole)), message.New("a decimal integer cannot start with 0"))
	}
	l.emit(number, start)
}

func digitsOfBase(letter byte) string {
	switch letter | 0x20 {
	case 'x':
		return "0123456789abcdefABCDEF"
	case 'o':
		return "01234567"
	case 'b':
		return "01"
	}
	return ""
}

// skipDigits skips digits, each of which may follow an underscore, and reports whether there were any.
func (l *lexer) skipDigits(digits string) bool {
	for start := l.at; ; {
		next := l.at
		if l.byteAt(next) == '_' {
			next++
		}
		if strings.IndexByte(digits, l.byteAt(next)) < 0 {
			return l.at > start
		}
		l.at = next + 1
	}
}

func (l *lexer) readOperator() {
	start, c := l.at, l.src[l.at]
	l.at++
	switch c {
	case '(', '[', '{':
		l.open(start)
	case ')', ']', '}':
		l.close(start)
	case ',', ';', '~':
	case '.':
		if strings.HasPrefix(l.src[l.at:], "..") {
			l.at += 2
		}
	case '*', '/', '<', '>':
		if !l.skipByte(c) && c == '<' && l.skipByte('>') {
			break
		}
		l.skipByte('=')
	case '-':
		if !l.skipByte('>') {
			l.skipByte('=')
		}
	case '+', '%', '&', '|', '^', '@', '=', '!', ':':
		l.skipByte('=')
	default:
		failCharacter(start, rune(c))
	}
	l.emit(operator, start)
}

func (l *lexer) skipByte(c byte) bool {
	if l.byteAt(l.at) != c {
		return false
	}
	l.at++
	return true
}

func (l *lexer) open(at int) {
	if len(l.brackets) == maxBrackets {
		failDeep(bytesAt(at, 1))
	}
	l.brackets = append(l.brackets, at)
}

func (l *lexer) close(at int) {
	closing := bytesAt(at, 1)
	if len(l.brackets) == 0 {
		fail(closing, message.New("%q has no opening bracket", closing.In(l.src)))
	}
	opening := bytesAt(l.brackets[len(l.brackets)-1], 1)
	if strings.IndexByte("([{", l.src[opening.Start]) != strings.IndexByte(")]}", l.src[at]) {
		fail(opening, message.New("%q is closed by %q", opening.In(l.src), closing.In(l.src)))
	}
	l.brackets = l.brackets[:len(l.brackets)-1]
}

func (l *lexer) failUnclosed() {
	opening := bytesAt(l.brackets[len(l.brackets)-1], 1)
	fail(opening, message.New("%q is never closed", opening.In(l.src)))
}
