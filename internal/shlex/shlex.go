// Package shlex splits and quotes words as Python's shlex.split and shlex.quote do, and keeps each word's span. It knows
// nothing about a shell: "$", "|" and "#" are ordinary characters.
package shlex

import (
	"strings"

	"skillsp/internal/text"
)

// Word is one word of a line.
type Word struct {
	Text   string    // without its quotes and escapes
	Span   text.Span // with them
	Quoted bool      // a part of it is in quotes
}

// Split returns the words of a line. If Python rejects the line, unfinished is the offset of the quote that is never
// closed, or of the backslash that ends the line. Otherwise it is -1.
func Split(line string) (words []Word, unfinished int) {
	for at := 0; at < len(line); {
		if isSpace(line[at]) {
			at++
			continue
		}
		word, unfinished := wordAt(line, at)
		if unfinished >= 0 {
			return nil, unfinished
		}
		words = append(words, word)
		at = word.Span.End
	}
	return words, -1
}

func wordAt(line string, start int) (word Word, unfinished int) {
	var value strings.Builder
	var quote byte
	opening := -1
	at := start
	for ; at < len(line) && (quote != 0 || !isSpace(line[at])); at++ {
		switch c := line[at]; {
		case quote != 0 && c == quote:
			quote = 0
			opening = -1
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
			opening = at
			word.Quoted = true
		case c != '\\' || quote == '\'':
			value.WriteByte(c)
		case at+1 == len(line):
			return Word{}, at
		case quote == 0 || line[at+1] == '"' || line[at+1] == '\\':
			at++
			value.WriteByte(line[at])
		default:
			value.WriteByte(c)
		}
	}
	word.Text = value.String()
	word.Span = text.Span{Start: start, End: at}
	return word, opening
}

// Quote returns a text that Split reads as exactly this word. Unlike Python's, it adds quotes only where Split needs them.
func Quote(word string) string {
	if word != "" && !strings.ContainsAny(word, spaces+`"'\`) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
}

const spaces = " \t\r\n"

func isSpace(c byte) bool { return strings.IndexByte(spaces, c) >= 0 }
