// Package message keeps what skillsp says to a person as values: an English
// format and its typed arguments. Code passes, compares and nests these values,
// and only the code that shows them calls String. It knows nothing about skills.
package message

import (
	"fmt"
	"slices"
	"strings"
)

// Message is a sentence or a clause that is not yet text. The zero Message says
// nothing. Messages are equal under == if their formats and arguments are, so
// they can be map keys.
type Message struct {
	form   form
	format string
	args   any // nil or a chain; a slice would make Message incomparable
}

// form is how a message's format and arguments become text.
type form uint8

const (
	formatted form = iota // as by fmt.Sprintf
	joined                // the arguments, with the format between them
	sentence              // as formatted, and it starts a sentence
)

// chain is an argument, and those after it.
type chain struct{ first, rest any }

func chainOf(args []any) (all any) {
	for _, arg := range slices.Backward(args) {
		all = chain{arg, all}
	}
	return all
}

func (m Message) arguments() (args []any) {
	for link, ok := m.args.(chain); ok; link, ok = link.rest.(chain) {
		args = append(args, link.first)
	}
	return args
}

// New returns a message. The format is a constant in English, with the verbs of
// package fmt. An argument is a number, a Number, a Path, a Message, an error,
// or a string that is the same in every language, such as a name or a key.
func New(format string, args ...any) Message {
	if false {
		_ = fmt.Sprintf(format, args...) // makes go vet check the callers' formats
	}
	return build(formatted, format, args)
}

func build(form form, format string, args []any) Message {
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			args[i] = Of(arg)
		case string:
			args[i] = strings.Clone(arg) // a part of a file's text would keep all of it in memory
		}
	}
	return Message{form, format, chainOf(args)}
}

// Verbatim returns a message for text that is the same in every language, such
// as a name, a piece of a user's file, or what a runtime sends to its model.
func Verbatim(text string) Message {
	if text == "" {
		return Message{}
	}
	return New("%s", text)
}

// IsZero reports whether the message says nothing.
func (m Message) IsZero() bool { return m.format == "" }

// String returns the message in English.
func (m Message) String() string {
	var out strings.Builder
	m.write(&out)
	return out.String()
}

// MarshalText makes a message a string in JSON.
func (m Message) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

func (m Message) write(out *strings.Builder) {
	args := m.arguments()
	switch m.form {
	case joined:
		for i, arg := range args {
			if i > 0 {
				out.WriteString(m.format)
			}
			fmt.Fprint(out, arg)
		}
	case sentence:
		out.WriteString(capitalized(fmt.Sprintf(m.format, args...)))
	default:
		fmt.Fprintf(out, m.format, args...)
	}
}

// capitalized gives a leading article its capital. Any other first word may be a name.
func capitalized(text string) string {
	if strings.HasPrefix(text, "a ") || strings.HasPrefix(text, "the ") {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// Sentence returns a clause as a sentence of its own.
func Sentence(clause Message) Message { return build(sentence, "%s.", []any{clause}) }

// Compare orders messages as their English texts are ordered, so that a report
// has one order in every language.
func Compare(a, b Message) int {
	if a == b {
		return 0
	}
	return strings.Compare(a.String(), b.String())
}
