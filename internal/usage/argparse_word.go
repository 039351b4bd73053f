package usage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/memo"
)

// argparseRole is what argparse takes a word for.
type argparseRole int

const (
	asValue argparseRole = iota
	asOption
	asUnknownOption
	asAmbiguousOption
	asSeparator // "--"
	asAnything  // unknown words, or a word that the versions of Python read differently
)

// argparseWord is a word as one command reads it.
type argparseWord struct {
	role argparseRole
	name string // of the option, as written
	// options are the one that it names, all in a word such as -qv, or the candidates for an ambiguous prefix.
	options  []*Argument
	attached *Word // the value in the same word
}

func readArgparseWord(c *Command, word Word) argparseWord {
	switch {
	case word.Kind == AnyWords:
		return argparseWord{role: asAnything}
	case !looksLikeOption(word):
		return argparseWord{role: asValue}
	case word.Text == "--":
		return argparseWord{role: asSeparator}
	}
	if option := c.exactOption(word.Text); option != nil {
		return argparseWord{role: asOption, name: word.Text, options: []*Argument{option}}
	}
	name, value, hasValue := strings.Cut(word.Text, "=")
	read := argparseWord{role: asOption, name: name}
	if hasValue {
		read.attached = attachedValue(word, value)
	}
	long := strings.HasPrefix(name, "--")
	if option := c.exactOption(name); option != nil {
		if !long && option.Max == 0 {
			return argparseWord{role: asAnything, options: []*Argument{option}} // Python 3.9 reads -q=v as -q -v
		}
		read.options = []*Argument{option}
		return read
	}
	if c.Abbreviations || !long {
		read.options = c.optionsWithPrefix(name)
	}
	if !long {
		letters := readLetters(c, word)
		switch {
		case read.options == nil && letters.options != nil:
			return letters
		case read.options != nil && (letters.options != nil || hasValue):
			return argparseWord{role: asAnything, options: append(read.options, letters.options...)}
		}
	}
	switch {
	case len(read.options) > 1:
		read.role = asAmbiguousOption
	case len(read.options) == 1:
	default:
		read.role = roleWithoutOption(c, word.Text)
	}
	return read
}

// roleWithoutOption is the role of a word that starts with a dash and names no option. A negative number is a value,
// unless an option looks like one.
func roleWithoutOption(c *Command, word string) argparseRole {
	switch {
	case strings.Contains(word, " "):
		return asValue
	case !isNegativeNumber(word) || hasOptionLike(c, plainNumber().MatchString):
		return asUnknownOption
	case plainNumber().MatchString(word) && !hasOptionLike(c, isNegativeNumber):
		return asValue
	}
	return asAnything
}

// readLetters reads a word such as -qv or -fvalue. It has no options if the first letter is none.
func readLetters(c *Command, word Word) argparseWord {
	read := argparseWord{role: asOption}
	for rest := word.Text[1:]; rest != ""; {
		_, size := utf8.DecodeRuneInString(rest)
		read.name = "-" + rest[:size]
		option := c.exactOption(read.name)
		if option == nil {
			read.role = asUnknownOption
			read.name, _, _ = strings.Cut(word.Text, "=")
			break
		}
		read.options = append(read.options, option)
		rest = rest[size:]
		if option.Max > 0 && rest != "" {
			read.attached = attachedValue(word, rest)
			if rest[0] == '=' {
				read.attached.Kind = OneValue // only newer versions of Python drop the "="
			}
			break
		}
	}
	return read
}

func attachedValue(word Word, value string) *Word {
	if word.Kind != Literal {
		return &Word{Kind: OneValue}
	}
	return &Word{Text: value}
}

// plainNumber matches the negative numbers that every version of Python takes for a value.
var plainNumber = memo.Regexp(`^-(\d*\.)?\d+$`)

// isNegativeNumber is the test of Python 3.14, which passes all that the older versions pass.
func isNegativeNumber(word string) bool {
	digits := strings.TrimPrefix(strings.TrimPrefix(word, "-"), ".")
	first, _ := utf8.DecodeRuneInString(digits)
	return unicode.IsDigit(first)
}

func hasOptionLike(c *Command, test func(name string) bool) bool {
	return slices.ContainsFunc(c.Options, func(option *Argument) bool {
		return slices.ContainsFunc(option.Names, test)
	})
}
