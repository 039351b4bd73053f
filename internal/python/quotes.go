package python

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// style is what the prefix and the quotes of a string say about it.
type style uint8

const (
	raw style = 1 << iota
	binary
	formatted
	triple
	escaped // it has a backslash, a carriage return or a doubled brace, so its value may differ from its source
)

func (s style) has(flag style) bool { return s&flag != 0 }

func (s style) quoteLength() int {
	if s.has(triple) {
		return 3
	}
	return 1
}

func styleOf(prefix string) (style, bool) {
	switch strings.ToLower(prefix) {
	case "u":
		return 0, true
	case "r":
		return raw, true
	case "b":
		return binary, true
	case "br", "rb":
		return binary | raw, true
	case "f", "t":
		return formatted, true
	case "fr", "rf", "tr", "rt":
		return formatted | raw, true
	}
	return 0, false
}

// quoted is a string that is being read.
type quoted struct {
	opening text.Span // the prefix and the quote
	quote   string
	style   style
}

func (l *lexer) emitString(kind tokenKind, start int, s style) {
	l.line = append(l.line, token{start: int32(start), end: int32(l.at), kind: kind, style: s})
}

// readString reads a string from its opening quote. Its prefix begins at start.
func (l *lexer) readString(start int, s style) {
	if c := l.src[l.at]; l.byteAt(l.at+1) == c && l.byteAt(l.at+2) == c {
		s |= triple
	}
	quote := l.src[l.at : l.at+s.quoteLength()]
	l.at += len(quote)
	q := quoted{text.Span{Start: start, End: l.at}, quote, s}
	if !s.has(formatted) {
		s = l.skipText(q, false)
		l.at += len(quote)
		l.emitString(literal, start, s)
		return
	}
	l.emitString(formatStart, start, s)
	l.readFormat(q, false)
	if l.src[l.at] == '}' {
		fail(bytesAt(l.at, 1), message.New(`a single "}" in an f-string must be doubled`))
	}
	l.at += len(quote)
	l.emitString(formatEnd, l.at-len(quote), s)
}

// skipText stops at the closing quote, or at a brace of a field. It returns the style of the text.
func (l *lexer) skipText(q quoted, inFormat bool) style {
	s, src, quote := q.style, l.src, q.quote[0]
	for at := l.at; at < len(src); at++ {
		switch c := src[at]; c {
		case quote:
			if strings.HasPrefix(src[at:], q.quote) {
				l.at = at
				return s
			}
		case '\\':
			s |= escaped
			at += escapedLength(src[at+1:], s)
		case '\n', '\r':
			if !s.has(triple) && !inFormat {
				fail(q.opening, message.New("the string is not closed on its line"))
			}
			if c == '\r' {
				s |= escaped
			}
		case '{', '}':
			if !s.has(formatted) {
				continue
			}
			if inFormat || l.byteAt(at+1) != c {
				l.at = at
				return s
			}
			s |= escaped
			at++
		}
	}
	panic(&Error{Span: q.opening, Cause: message.New("the string is never closed")})
}

// escapedLength returns how many bytes after a backslash cannot end a string or start a field.
func escapedLength(rest string, s style) int {
	if s.has(formatted) {
		if !s.has(raw) && strings.HasPrefix(rest, "N{") {
			return max(1, namedLength(rest))
		}
		if strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "}") {
			return 0
		}
	}
	return max(1, lineEndLength(rest))
}

// namedLength returns the length of the N{NAME} that s starts with, or 0.
func namedLength(s string) int {
	name, ok := strings.CutPrefix(s, "N{")
	end := strings.IndexAny(name, "}\\\"'")
	if !ok || end <= 0 || name[end] != '}' {
		return 0
	}
	return len("N{") + end + 1
}

// readFormat reads the texts and fields of an f-string, or of a field's format, up to a "}" or the closing quote.
func (l *lexer) readFormat(q quoted, inFormat bool) {
	for {
		start := l.at
		s := l.skipText(q, inFormat)
		if l.at > start {
			l.emitString(formatText, start, s)
		}
		if l.src[l.at] != '{' {
			return
		}
		l.readField(q)
	}
}

func (l *lexer) readField(q quoted) {
	l.readOperator()
	for depth := len(l.brackets); len(l.brackets) >= depth; {
		l.skipSpace()
		switch {
		case l.at == len(l.src):
			l.failUnclosed()
		case l.src[l.at] == ':' && len(l.brackets) == depth:
			l.at++
			l.emit(operator, l.at-1)
			l.readFormat(q, true)
			if l.src[l.at] != '}' {
				l.failUnclosed()
			}
		}
		l.readToken()
	}
}
