package usage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// clickMatch is one pass over a line, by the rules of click 7 and 8.
type clickMatch struct {
	match
	ended bool // an option stops the program
}

// clickLevel is what the words have given to one command.
type clickLevel struct {
	path       []*Command
	given      []*Argument
	values     []int // the indexes of positional values
	badChoices []Problem
	// confused means that it is not known which words are positional values.
	confused bool
}

func checkClick(program *Command, line Line) []Problem {
	m := clickMatch{match: newMatch(line)}
	for path := []*Command{program}; path != nil; {
		path = m.command(path)
	}
	if m.ended {
		return nil
	}
	return m.result()
}

// command reads the words of the last command of a path, and returns the path of the subcommand that gets the rest.
func (m *clickMatch) command(path []*Command) (subPath []*Command) {
	c := last(path)
	if c.Open || c.HelpWhenBare && m.next == len(m.words) {
		m.partial = true
		return nil
	}
	level := &clickLevel{path: path}
	subPath = m.readWords(level)
	m.problems = append(m.problems, level.badChoices...)
	if level.confused {
		m.partial = true
		return subPath
	}
	m.positionals(level)
	m.noteMissing(path, level.given, subPath != nil)
	return subPath
}

// readWords reads up to a subcommand or the end. The options of a group end at its first positional value.
func (m *clickMatch) readWords(level *clickLevel) (subPath []*Command) {
	c := last(level.path)
	isGroup, onlyValues := len(c.Subcommands) > 0, false
	for m.next < len(m.words) {
		index, word := m.next, m.words[m.next]
		m.next++
		switch {
		case word.Kind == AnyWords:
			level.confused = true
			if isGroup {
				return nil
			}
		case !onlyValues && word.Kind == Literal && word.Text == "--":
			onlyValues = true
		case !onlyValues && looksLikeOption(word):
			if !m.option(level, index) {
				level.confused = true
				return nil
			}
		case isGroup && level.confused && !namesSubcommand(c, []Word{word}):
			// It may be the value of an unknown option, or a subcommand whose words follow.
			if !namesSubcommand(c, m.words[m.next:]) {
				return nil
			}
		case isGroup && (level.confused || len(level.values) == mostValues(c.Positionals)):
			return m.subcommand(level.path, index)
		default:
			level.values = append(level.values, index)
			onlyValues = onlyValues || isGroup
		}
	}
	return nil
}

func mostValues(arguments []*Argument) (count int) {
	for _, argument := range arguments {
		count = min(count+argument.Max, Unlimited)
	}
	return count
}

func (m *clickMatch) subcommand(path []*Command, index int) (subPath []*Command) {
	word := m.words[index]
	if sub := last(path).Subcommand(word.Text); sub != nil && word.Kind == Literal {
		return extended(path, sub)
	}
	m.partial = true
	// After a word that starts with punctuation, click reads the line again, and may show its help.
	first, _ := utf8.DecodeRuneInString(word.Text)
	if word.Kind == Literal && (unicode.IsLetter(first) || unicode.IsDigit(first)) {
		m.problems = append(m.problems, Problem{Kind: UnknownSubcommand, Word: index, Name: word.Text, Commands: path})
	}
	return nil
}

// option reads a word that looks like an option, and its values. It reports whether later words can be judged.
func (m *clickMatch) option(level *clickLevel, index int) bool {
	read := readClickOption(last(level.path), m.words[index])
	if read.role == asUnknownOption {
		if m.leavesOutSubcommand(level.path, m.words[index]) {
			return false
		}
		m.problems = append(m.problems, unknownOption(level.path, m.words, index, read.name))
		level.confused = true
		return true
	}
	level.given = append(level.given, read.options...)
	m.ended = m.ended || slices.ContainsFunc(read.options, func(a *Argument) bool { return a.Ends })
	option := read.options[len(read.options)-1]
	problem := Problem{Kind: UnexpectedValue, Word: index, Name: read.name, Commands: level.path, Arguments: []*Argument{option}}
	// Only the last value of a repeated option is checked, unless it collects them.
	level.badChoices = slices.DeleteFunc(level.badChoices, func(p Problem) bool { return p.Arguments[0] == option })
	wanted := option.Min
	switch {
	case read.attached == nil:
	case wanted == 0:
		m.problems = append(m.problems, problem)
	default:
		level.badChoices = append(level.badChoices, badChoice(level.path, option, *read.attached, index)...)
		wanted--
	}
	for ; wanted > 0 && m.next < len(m.words) && m.words[m.next].Kind != AnyWords; wanted-- {
		level.badChoices = append(level.badChoices, badChoice(level.path, option, m.words[m.next], m.next)...)
		m.next++
	}
	if wanted > 0 && m.next == len(m.words) && !m.fragment {
		problem.Kind = MissingValue
		m.problems = append(m.problems, problem)
	}
	return wanted == 0
}

func readClickOption(c *Command, word Word) argparseWord {
	name, value, hasValue := strings.Cut(word.Text, "=")
	// An "=" after a single letter is a part of the value.
	if option := c.exactOption(name); option != nil && (len([]rune(name)) > 2 || !hasValue) {
		read := argparseWord{role: asOption, name: name, options: []*Argument{option}}
		if hasValue {
			read.attached = attachedValue(word, value)
		}
		return read
	}
	if strings.HasPrefix(word.Text, "--") {
		return argparseWord{role: asUnknownOption, name: name}
	}
	return readLetters(c, word)
}

// leavesOutSubcommand reports whether the line is a fragment without a subcommand, and a word may be an option of one.
func (m *clickMatch) leavesOutSubcommand(path []*Command, word Word) bool {
	if !m.fragment || namesSubcommand(last(path), m.words[m.next:]) {
		return false
	}
	return slices.ContainsFunc(reachable(path)[1:], func(below []*Command) bool {
		return last(below).Open || readClickOption(last(below), word).role == asOption
	})
}

// positionals gives out the positional values. The arguments after one that takes any number are served from the end.
func (m *clickMatch) positionals(level *clickLevel) {
	waiting, values := last(level.path).Positionals, level.values
	for len(waiting) > 0 && waiting[0].Max != Unlimited {
		count := min(waiting[0].Max, len(values))
		m.give(level, waiting[0], values[:count])
		waiting, values = waiting[1:], values[count:]
	}
	if len(waiting) > 1 && m.fragment {
		return
	}
	for _, argument := range slices.Backward(waiting) {
		rest := len(values) - min(argument.Max, len(values))
		m.give(level, argument, values[rest:])
		values = values[:rest]
	}
	if len(values) > 0 {
		m.problems = append(m.problems, Problem{Kind: UnexpectedValue, Word: values[0], Name: m.words[values[0]].Text, Commands: level.path})
		m.partial = true // it may be meant for a required option
	}
}

func (m *clickMatch) give(level *clickLevel, argument *Argument, values []int) {
	if len(values) >= argument.Min {
		level.given = append(level.given, argument)
	}
	for _, index := range values {
		m.problems = append(m.problems, badChoice(level.path, argument, m.words[index], index)...)
	}
}
