package python

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// strings parses adjacent strings.
func (p *parser) strings() Node {
	first, base := *p.tok, len(p.stack)
	run := make([]token, 0, 4) // the texts since the last field
	var all style
	for p.tok.kind == literal || p.tok.kind == formatStart {
		opening := p.next()
		if opening.style.has(binary) != first.style.has(binary) {
			fail(opening.span(), message.New("bytes and a string cannot be joined"))
		}
		all |= opening.style
		if opening.kind == literal {
			run = append(run, opening)
			continue
		}
		run = p.formatParts(run)
		p.next()
	}
	if !all.has(formatted) {
		return p.join(run)
	}
	p.pushText(run)
	return &FString{p.from(int(first.start)), p.take(base)}
}

// formatParts pushes fields and the texts before them. It returns the texts that follow the last field.
func (p *parser) formatParts(run []token) []token {
	for {
		switch {
		case p.tok.kind == formatText:
			run = append(run, p.next())
		case p.is("{"):
			p.pushText(run)
			run = run[:0]
			p.push(p.field())
		default:
			return run
		}
	}
}

func (p *parser) pushText(run []token) {
	if len(run) > 0 {
		p.push(p.join(run))
	}
}

func (p *parser) field() Node {
	start, base := int(p.next().start), len(p.stack)
	value := p.enclosed(p.start(), "")
	if p.accept("}") {
		return value
	}
	p.push(value)
	p.accept("=")
	if p.accept("!") {
		p.identifier()
	}
	if p.accept(":") {
		p.pushText(p.formatParts(nil))
	}
	p.expect("}")
	return &Other{p.from(start), "format", p.take(base)}
}

// content returns the span of a text without its prefix and quotes.
func (p *parser) content(t token) text.Span {
	span := t.span()
	if t.kind == literal {
		for isLetter(p.src[span.Start]) {
			span.Start++
		}
		span.Start += t.style.quoteLength()
		span.End -= t.style.quoteLength()
	}
	return span
}

func (p *parser) join(run []token) *String {
	first, content := run[0], p.content(run[0])
	s := p.texts.new()
	s.span = text.Span{Start: int(first.start), End: int(run[len(run)-1].end)}
	s.start = content.Start
	s.Bytes = first.style.has(binary)
	if s.Bytes {
		p.requireASCII(run)
	}
	if len(run) == 1 && !first.style.has(escaped) {
		s.Value = content.In(p.src)
		return s
	}
	p.decoded = p.decoded[:0]
	for _, t := range run {
		p.decode(s, p.content(t), t.style)
	}
	s.Value = string(p.decoded)
	return s
}

func (p *parser) requireASCII(run []token) {
	for _, t := range run {
		if strings.ContainsFunc(t.span().In(p.src), func(r rune) bool { return r >= utf8.RuneSelf }) {
			fail(t.span(), message.New("a bytes literal can only have ASCII characters"))
		}
	}
}

// decode adds the value of a text to p.decoded, and its marks to s.
func (p *parser) decode(s *String, content text.Span, how style) {
	s.marks = append(s.marks, mark{len(p.decoded), content.Start})
	for at := content.Start; at < content.End; {
		c, length := p.src[at], 1
		switch {
		case c == '\r':
			length = lineEndLength(p.src[at:])
			p.decoded = append(p.decoded, '\n')
		case c == '\\' && !how.has(raw) && at+1 < content.End:
			length = p.decodeEscape(s, text.Span{Start: at, End: content.End})
		case (c == '{' || c == '}') && how.has(formatted):
			length = 2
			fallthrough
		default:
			p.decoded = append(p.decoded, c)
		}
		at += length
		if length > 1 {
			s.marks = append(s.marks, mark{len(p.decoded), at})
		}
	}
}

// decodeEscape decodes the escape at the start of a span, and returns its length.
func (p *parser) decodeEscape(s *String, within text.Span) int {
	rest := within.In(p.src)[1:]
	if n := lineEndLength(rest); n > 0 {
		return 1 + n
	}
	code, n, valid := uint64('\\'), 0, true
	switch c, simple := rest[0], strings.IndexByte(`\'"abfnrtv`, rest[0]); {
	case simple >= 0:
		code, n = uint64("\\'\"\a\b\f\n\r\t\v"[simple]), 1
	case '0' <= c && c <= '7':
		digits := rest[:min(3, len(rest))]
		n = len(digits) - len(strings.TrimLeft(digits, "01234567"))
		code, _ = strconv.ParseUint(digits[:n], 8, 32)
	case c == 'x', !s.Bytes && (c == 'u' || c == 'U'):
		n = 1 + 2<<strings.IndexByte("xuU", c)
		var err error
		code, err = strconv.ParseUint(rest[1:min(n, len(rest))], 16, 32)
		valid = err == nil && n <= len(rest) && code <= utf8.MaxRune
	case c == 'N' && !s.Bytes:
		code, n = utf8.RuneError, namedLength(rest)
		valid = n > 0
		s.Inexact = true
	}
	switch {
	case !valid:
		fail(bytesAt(within.Start, 2), message.New(`\%s starts an escape that is not valid`, rest[:1]))
	case s.Bytes:
		p.decoded = append(p.decoded, byte(code))
	default:
		s.Inexact = s.Inexact || !utf8.ValidRune(rune(code))
		p.decoded = utf8.AppendRune(p.decoded, rune(code))
	}
	return 1 + n
}
