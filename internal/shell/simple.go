package shell

import (
	"strings"
	"unicode/utf8"

	"skillsp/internal/text"
)

// This file reads a text that has only comments and simple commands, one on each line. Most examples in a manual are
// like that, and the parser allocates kilobytes for each.

// simpleCalls returns the wanted calls of a text, or false if the text needs the parser.
func simpleCalls(src string, wanted func(program string) bool) (calls []Call, ok bool) {
	if len(src) > maxSize || !utf8.ValidString(src) || strings.Contains(src, "\r") || strings.Contains(src, "\x00") {
		return nil, false
	}
	spans := make([]text.Span, 0, 32)
	for at := 0; at < len(src); {
		if spans, at, ok = simpleLine(spans[:0], src, at); !ok {
			return nil, false
		}
		if len(spans) == 0 {
			continue
		}
		if isSpecialStart(spans[0].In(src)) {
			return nil, false
		}
		program := simpleWord(src, spans[0])
		if !wanted(program.Text) {
			continue
		}
		words := append(make([]Word, 0, len(spans)), program)
		for _, span := range spans[1:] {
			words = append(words, simpleWord(src, span))
		}
		calls = append(calls, Call{Span: text.Span{Start: spans[0].Start, End: spans[len(spans)-1].End}, Words: words})
	}
	return calls, true
}

// isSpecialStart reports whether the first word of a line may be a keyword or an assignment.
func isSpecialStart(word string) bool {
	switch word {
	case "if", "then", "elif", "else", "fi", "while", "until", "for", "do", "done", "case", "esac", "select",
		"function", "time", "coproc", "let", "declare", "local", "export", "readonly", "typeset", "nameref":
		return true
	}
	return strings.Contains(word, "=")
}

// simpleLine appends the words of the line that starts at an offset, and returns where the next line starts.
func simpleLine(words []text.Span, src string, at int) (_ []text.Span, next int, ok bool) {
	for at < len(src) {
		switch c := src[at]; {
		case c == ' ' || c == '\t':
			at++
		case c == '\n':
			return words, at + 1, true
		case c == '#':
			next = text.NextLine(src, at)
			return words, next, !strings.Contains(src[at:next], `\`)
		case len(words) > 0 && strings.HasPrefix(src[at:], "\\\n"):
			at += len("\\\n")
		default:
			end := simpleWordEnd(src, at)
			if end < 0 {
				return nil, 0, false
			}
			words = append(words, text.Span{Start: at, End: end})
			at = end
		}
	}
	return words, at, true
}

// simpleWordEnd returns the end of a word that consists of literal text, quotes and plain variables, or -1.
func simpleWordEnd(src string, at int) int {
	var quote byte
	for ; at < len(src); at++ {
		switch c := src[at]; {
		case isLiteral(c):
		case c == '\\':
			return -1
		case c == quote:
			quote = 0
		case quote == '\'':
		case c == '$':
			name, length := variableAt(src[at:])
			if name == "" {
				return -1
			}
			at += length - 1
		case quote == '"' && c != '`':
		case c == '"' || c == '\'':
			quote = c
		case c == ' ' || c == '\t' || c == '\n':
			return at
		default:
			return -1
		}
	}
	if quote != 0 {
		return -1
	}
	return at
}

// simpleWord reads a word that simpleWordEnd has accepted.
func simpleWord(src string, span text.Span) Word {
	w := Word{Span: span, Text: span.In(src)}
	if !strings.ContainsAny(w.Text, `"'$`) {
		return w
	}
	var out strings.Builder
	out.Grow(len(w.Text))
	var quote byte
	for at := span.Start; at < span.End; at++ {
		switch c := src[at]; {
		case c == quote:
			quote = 0
			continue
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
			continue
		case c == '$' && quote != '\'':
			name, length := variableAt(src[at:])
			v := Variable{Name: name, Span: text.Span{Start: at, End: at + length}, Braced: src[at+1] == '{', Quoted: quote != 0}
			w.Variables = append(w.Variables, v)
		}
		out.WriteByte(src[at])
	}
	w.Text = out.String()
	return w
}

// variableAt reads $NAME or ${NAME} at the start of a text. The name is "" if anything else follows the $.
func variableAt(s string) (name string, length int) {
	rest, braced := strings.CutPrefix(s[1:], "{")
	end := 0
	for end < len(rest) && (isLetter(rest[end]) || rest[end] == '_' || end > 0 && isDigit(rest[end])) {
		end++
	}
	switch {
	case !braced:
		return rest[:end], len("$") + end
	case strings.HasPrefix(rest[end:], "}"):
		return rest[:end], len("${}") + end
	}
	return "", 0
}

// isLiteral reports whether a byte has no meaning for the parser, inside or outside quotes.
func isLiteral(c byte) bool {
	switch c {
	case '_', '-', '.', '/', ':', ',', '=', '+', '@', '%', '~', '*', '?':
		return true
	}
	return isLetter(c) || isDigit(c) || c >= utf8.RuneSelf
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
