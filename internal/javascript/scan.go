package javascript

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/text"
)

// Scan returns the tokens of any text. They are not complete if a literal, a comment or a bracket is not closed as it
// should be. The text is then invalid or has JSX, or a slash was misread.
func Scan(src string) (tokens Tokens, complete bool) {
	s := scanner{src: src, tokens: make(Tokens, 0, len(src)/8)}
	if strings.HasPrefix(strings.TrimPrefix(src, "\uFEFF"), "#!") {
		s.at = text.NextLine(src, 0)
	}
	for s.at < len(src) {
		s.next()
	}
	return s.tokens, !s.broken && len(s.open) == 0
}

type scanner struct {
	src        string
	at         int
	tokens     Tokens
	open       []int // the indexes of the brackets and templates that are not closed yet
	lastOpener int   // the index of the bracket that was closed last
	noRegexp   int   // up to this offset, a search for the end of a regular expression has failed
	newLine    bool
	broken     bool
}

func (s *scanner) next() {
	rest := s.src[s.at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.IsSpace(r) || r == '\uFEFF':
		s.skip(size)
	case strings.HasPrefix(rest, "//"):
		s.skip(text.NextLine(rest, 0))
	case strings.HasPrefix(rest, "/*"):
		_, after, closed := strings.Cut(rest[2:], "*/")
		s.broken = s.broken || !closed
		s.skip(len(rest) - len(after))
	case r == '"' || r == '\'':
		s.quoted()
	case r == '`':
		s.template(String, TemplateStart)
	case r == '}' && s.innermost().Kind == TemplateStart:
		s.template(TemplateEnd, TemplateMiddle)
	case isDigit(rest, 0) || r == '.' && isDigit(rest, 1):
		s.add(Number, numberLength(rest))
	case isNamePart(r) || r == '#':
		s.add(Name, size+nameLength(rest[size:]))
	case r == '/' && s.expectsValue():
		s.regexp()
	default:
		s.punctuation()
	}
}

func (s *scanner) skip(length int) {
	s.newLine = s.newLine || strings.Contains(s.src[s.at:s.at+length], "\n")
	s.at += length
}

func (s *scanner) add(kind Kind, length int) { s.addDecoded(kind, length, s.src[s.at:s.at+length]) }

func (s *scanner) addDecoded(kind Kind, length int, value string) {
	span := text.Span{Start: s.at, End: s.at + length}
	s.tokens = append(s.tokens, Token{Kind: kind, StartsLine: s.newLine, Text: value, Span: span})
	s.at = span.End
	s.newLine = false
}

func (s *scanner) innermost() Token {
	if len(s.open) == 0 {
		return Token{}
	}
	return s.tokens[s.open[len(s.open)-1]]
}

// closeInnermost pairs the innermost open bracket with the last token.
func (s *scanner) closeInnermost() {
	s.lastOpener = s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	s.tokens[s.lastOpener].Length = len(s.tokens) - 1 - s.lastOpener
}

func (s *scanner) punctuation() {
	s.add(Punctuation, punctuationLength(s.src[s.at:]))
	last := len(s.tokens) - 1
	switch mark := s.tokens[last].Text; mark {
	case "(", "[", "{":
		s.open = append(s.open, last)
	case ")", "]", "}":
		i := strings.Index(")]}", mark)
		if s.innermost().Is("([{"[i : i+1]) {
			s.closeInnermost()
		} else {
			s.broken = true
		}
	}
}

// punctuationLength does not join ">" with another ">", because each may close a list of types.
func punctuationLength(rest string) int {
	if len(rest) < 2 || !strings.Contains(".=*&|?<>+-", rest[1:2]) {
		return 1
	}
	for _, mark := range []string{
		"...", "===", "!==", "**=", "&&=", "||=", "??=", "<<=",
		"=>", "==", "!=", "<=", ">=", "&&", "||", "??", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "**", "<<",
	} {
		if strings.HasPrefix(rest, mark) {
			return len(mark)
		}
	}
	if strings.HasPrefix(rest, "?.") && !isDigit(rest, 2) {
		return 2
	}
	return 1
}

// quoted reads a string. One that is not closed ends with its line.
func (s *scanner) quoted() {
	rest := s.src[s.at:]
	end := 1
	for end < len(rest) && rest[end] != rest[0] && rest[end] != '\n' {
		end += characterLength(rest[end:])
	}
	value := decode(rest[1:end])
	if end < len(rest) && rest[end] == rest[0] {
		end++
	} else {
		s.broken = true
	}
	s.addDecoded(String, end, value)
}

// template reads a part of a template, whose kind depends on whether it ends the template or starts a substitution.
func (s *scanner) template(ending, continuing Kind) {
	rest := s.src[s.at:]
	end := 1
	for end < len(rest) && rest[end] != '`' && !strings.HasPrefix(rest[end:], "${") {
		end += characterLength(rest[end:])
	}
	value := decode(rest[1:end])
	kind := ending
	switch {
	case end == len(rest):
		s.broken = true
	case rest[end] == '`':
		end++
	default:
		kind = continuing
		end += len("${")
	}
	s.addDecoded(kind, end, value)
	switch kind {
	case TemplateStart:
		s.open = append(s.open, len(s.tokens)-1)
	case TemplateEnd:
		s.closeInnermost()
	}
}

// characterLength is 1, or more for a backslash with what it escapes.
func characterLength(rest string) int {
	switch {
	case rest[0] != '\\':
		return 1
	case strings.HasPrefix(rest, "\\\r\n"):
		return 3
	}
	return min(2, len(rest))
}

// expectsValue reports whether a slash would start a regular expression. Without a grammar, a closing brace is taken
// for the end of a block.
func (s *scanner) expectsValue() bool {
	i := len(s.tokens) - 1
	if s.tokens.At(i).Is("!") && s.tokens.At(i-1).Span.End == s.tokens[i].Span.Start {
		i-- // it may be TypeScript's assertion, as in a! / b
	}
	last := s.tokens.At(i)
	switch {
	case last.Kind == Name:
		isProperty := s.tokens.At(i-1).Is(".", "?.")
		return !isProperty && last.Is("await", "case", "default", "delete", "do", "else", "in", "instanceof", "new", "of",
			"return", "throw", "typeof", "void", "yield")
	case last.Is(")"):
		return s.tokens.At(s.lastOpener-1).Is("if", "for", "while")
	case last.Kind == Punctuation:
		return !last.Is("]", "++", "--")
	}
	return last.Kind == TemplateStart || last.Kind == TemplateMiddle
}

// regexp reads a regular expression, or only the slash if nothing closes it on its line.
func (s *scanner) regexp() {
	rest := s.src[s.at:]
	inClass := false
	end := 1
	for ; s.at >= s.noRegexp && end < len(rest) && rest[end] != '\n'; end += characterLength(rest[end:]) {
		switch c := rest[end]; {
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			s.add(Regexp, end+1+nameLength(rest[end+1:]))
			return
		}
	}
	s.noRegexp = max(s.noRegexp, s.at+end)
	s.broken = true
	s.punctuation()
}

func isDigit(s string, i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }

func isNamePart(r rune) bool {
	if r >= utf8.RuneSelf {
		return !unicode.IsSpace(r) && r != '\uFEFF'
	}
	return r == '_' || r == '$' || r == '\\' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func nameLength(rest string) int { return len(rest) - len(strings.TrimLeftFunc(rest, isNamePart)) }

func numberLength(rest string) int {
	end := nameLength(rest)
	isDecimal := !strings.ContainsAny(rest[:end], "xXoObBn")
	if isDecimal && strings.HasPrefix(rest[end:], ".") {
		end += 1 + nameLength(rest[end+1:])
	}
	hasSign := end < len(rest) && (rest[end] == '+' || rest[end] == '-')
	if isDecimal && hasSign && text.EndsInAny(rest[:end], "eE") {
		end += 1 + nameLength(rest[end+1:])
	}
	return end
}
