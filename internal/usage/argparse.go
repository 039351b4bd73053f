package usage

import (
	"slices"
)

// checkArgparse reports what every Python from 3.8 to 3.14 rejects.
func checkArgparse(program *Command, line Line) []Problem {
	if program.MayBeEmpty && len(line.Words) == 0 {
		return nil
	}
	problems := matchArgparse(program, line, false)
	if problems == nil || matchArgparse(program, line, true) == nil || mayEnd(program, line.Words) {
		return nil
	}
	return problems
}

// mayEnd reports whether a command that the words may reach takes one of them for an option that stops the program.
func mayEnd(program *Command, words []Word) bool {
	ends := func(option *Argument) bool { return option.Ends }
	for _, path := range reachable([]*Command{program}) {
		c := last(path)
		mayName := func(word Word) bool { return word.Kind != Literal || slices.Contains(c.Names, word.Text) }
		if c != program && !slices.ContainsFunc(words, mayName) {
			continue
		}
		for _, word := range words {
			read := readArgparseWord(c, word)
			if read.role != asAmbiguousOption && slices.ContainsFunc(read.options, ends) {
				return true
			}
		}
	}
	return false
}

// argparseMatch is one pass over a line.
type argparseMatch struct {
	match
	// eager means that an optional positional argument is used up by the values before an option, even if none is left
	// for it, as before Python 3.12.7.
	eager bool
}

// argparseLevel is what the words have given to one command.
type argparseLevel struct {
	path    []*Command
	given   []*Argument
	changed []*Argument // given, and certainly not with the default value
	runs    [][]int     // the indexes of positional values, in a list for each stretch between options
	values  int         // how many those are
	// confused means that after a mistake it is not known which words are positional values.
	confused bool
}

func matchArgparse(program *Command, line Line, eager bool) []Problem {
	m := argparseMatch{match: newMatch(line), eager: eager}
	for path := []*Command{program}; path != nil; {
		path = m.command(path)
	}
	return m.result()
}

// command reads the words of the last command of a path, and returns the path of the subcommand that gets the rest.
func (m *argparseMatch) command(path []*Command) (subPath []*Command) {
	c := last(path)
	if !isPredictable(c) {
		m.partial = true
		return nil
	}
	level := &argparseLevel{path: path, runs: [][]int{nil}}
	subPath, whole := m.readWords(level)
	m.partial = m.partial || !whole || level.confused
	if !level.confused {
		m.positionals(level, whole && !m.fragment)
	}
	m.noteMissing(path, level.given, subPath != nil)
	return subPath
}

// isPredictable reports whether all of a command is known, including the place of its subcommand.
func isPredictable(c *Command) bool {
	varies := func(a *Argument) bool { return a.Min != a.Max }
	return !c.Open && (len(c.Subcommands) == 0 || !slices.ContainsFunc(c.Positionals, varies))
}

// readWords reads up to a subcommand or the end. The result is whole if every word on the way was known.
func (m *argparseMatch) readWords(level *argparseLevel) (subPath []*Command, whole bool) {
	c := last(level.path)
	onlyValues := false
	for m.next < len(m.words) {
		word := m.words[m.next]
		read := readArgparseWord(c, word)
		switch {
		case onlyValues && word.Kind == AnyWords:
			return nil, false
		case onlyValues || read.role == asValue:
			if m.isSubcommandPlace(level, word) {
				return m.subcommand(level)
			}
			level.addValue(m.next)
			m.next++
		case read.role == asSeparator:
			onlyValues = true
			m.next++
		case read.role == asAnything || m.leavesOutSubcommand(level.path):
			m.loosely(reachable(level.path))
			return nil, false
		default:
			m.option(level, read)
		}
	}
	return nil, true
}

func (l *argparseLevel) addValue(index int) {
	run := &l.runs[len(l.runs)-1]
	*run = append(*run, index)
	l.values++
}

func (m *argparseMatch) isSubcommandPlace(level *argparseLevel, word Word) bool {
	c := last(level.path)
	if level.confused {
		return namesSubcommand(c, []Word{word})
	}
	return len(c.Subcommands) > 0 && level.values == leastValues(c.Positionals)
}

// subcommand reads the word that has to be a subcommand.
func (m *argparseMatch) subcommand(level *argparseLevel) (subPath []*Command, whole bool) {
	index, word := m.next, m.words[m.next]
	m.next++
	if word.Kind != Literal {
		m.loosely(reachable(level.path)[1:])
		return nil, false
	}
	sub := last(level.path).Subcommand(word.Text)
	if sub == nil {
		m.problems = append(m.problems, Problem{Kind: UnknownSubcommand, Word: index, Name: word.Text, Commands: level.path})
		return nil, false
	}
	return extended(level.path, sub), true
}

// leavesOutSubcommand reports whether the line is a fragment without a subcommand, and the next word may be an option
// of one.
func (m *argparseMatch) leavesOutSubcommand(path []*Command) bool {
	if !m.fragment || namesSubcommand(last(path), m.words[m.next:]) {
		return false
	}
	return slices.ContainsFunc(reachable(path)[1:], func(below []*Command) bool {
		return last(below).Open || readArgparseWord(last(below), m.words[m.next]).role != asUnknownOption
	})
}

// option reads the next word, which looks like an option, and its values.
func (m *argparseMatch) option(level *argparseLevel, read argparseWord) {
	index := m.next
	problems, values := m.optionAt(level.path, read, index)
	m.problems = append(m.problems, problems...)
	m.next += 1 + values
	level.runs = append(level.runs, nil)
	mayBeMeant := func(p Problem) bool { return p.Kind != BadChoice }
	level.confused = level.confused || slices.ContainsFunc(problems, mayBeMeant)
	if read.role != asOption {
		return
	}
	for _, option := range read.options {
		level.given = append(level.given, option)
		hasValue := values > 0 || read.attached != nil
		// Before Python 3.12.7, an option whose value is its default conflicts with nothing.
		if option.Max == 0 || hasValue && !option.HasDefault {
			m.exclude(level, option, index, read.name)
		}
	}
}

// optionAt returns the mistakes in an option and its values, and how many further words it takes.
func (m *argparseMatch) optionAt(path []*Command, read argparseWord, index int) (problems []Problem, values int) {
	problem := Problem{Word: index, Name: read.name, Commands: path, Arguments: read.options}
	if read.role == asAmbiguousOption {
		problem.Kind = AmbiguousOption
		return []Problem{problem}, 0
	}
	if read.role == asUnknownOption {
		return []Problem{unknownOption(path, m.words, index, read.name)}, 0
	}
	option := read.options[len(read.options)-1]
	problem.Arguments = []*Argument{option}
	switch {
	case read.attached == nil:
	case option.Max == 0:
		problem.Kind = UnexpectedValue
		return []Problem{problem}, 0
	case option.Min > 1:
		problem.Kind = MissingValue
		return []Problem{problem}, 0
	default:
		return badChoice(path, option, *read.attached, index), 0
	}
	stop := asSeparator // the role of the word that ends the values; the end of the line is like a separator
	for ; values < option.Max && index+1+values < len(m.words); values++ {
		at := index + 1 + values
		role := readArgparseWord(last(path), m.words[at]).role
		taken := role == asValue || option.Greedy && role != asSeparator && role != asAnything
		if !taken {
			stop = role
			break
		}
		problems = append(problems, badChoice(path, option, m.words[at], at)...)
	}
	if values >= option.Min || m.fragment || stop == asAnything {
		return problems, values
	}
	if stop == asUnknownOption {
		values++ // it is probably meant as the value
	}
	problem.Kind = MissingValue
	return append(problems, problem), values
}

// badChoice returns the problem of a value that is outside the choices of an argument, if it is.
func badChoice(path []*Command, argument *Argument, value Word, index int) []Problem {
	if value.Kind != Literal || value.Text == "--" || argument.Allows(value.Text) { // older versions drop a "--"
		return nil
	}
	return []Problem{{Kind: BadChoice, Word: index, Name: value.Text, Commands: path, Arguments: []*Argument{argument}}}
}

// exclude notes that an argument is given, and reports an earlier one that excludes it. A fragment may list
// alternatives.
func (m *argparseMatch) exclude(level *argparseLevel, argument *Argument, index int, name string) {
	if m.fragment || slices.Contains(level.changed, argument) {
		return
	}
	for _, group := range last(level.path).Groups {
		earlier := slices.DeleteFunc(slices.Clone(level.changed), func(a *Argument) bool {
			return !slices.Contains(group.Arguments, a)
		})
		if len(earlier) == 1 && slices.Contains(group.Arguments, argument) {
			arguments := []*Argument{earlier[0], argument}
			m.problems = append(m.problems, Problem{Kind: Conflict, Word: index, Name: name, Commands: level.path, Arguments: arguments})
		}
	}
	level.changed = append(level.changed, argument)
}

// loosely reads the rest of the line, when it is not known which of several commands gets a word. An option is a
// mistake if it is one for each of them.
func (m *argparseMatch) loosely(paths [][]*Command) {
	if slices.ContainsFunc(paths, func(path []*Command) bool { return last(path).Open }) {
		return
	}
	for ; m.next < len(m.words) && m.words[m.next].Text != "--"; m.next++ {
		if !m.mayBeGreedyValue(paths) {
			m.problems = append(m.problems, m.problemsInAll(paths)...)
		}
	}
}

// mayBeGreedyValue reports whether the next word may be the value of an option that takes any word.
func (m *argparseMatch) mayBeGreedyValue(paths [][]*Command) bool {
	for _, path := range paths {
		for _, option := range last(path).Options {
			if !option.Greedy {
				continue
			}
			for _, word := range m.words[max(0, m.next-option.Min):m.next] {
				if slices.Contains(readArgparseWord(last(path), word).options, option) {
					return true
				}
			}
		}
	}
	return false
}

// problemsInAll returns the mistakes in the next word, unless one of the commands accepts it. They are those of the
// first command that has the option, if there is one.
func (m *argparseMatch) problemsInAll(paths [][]*Command) (found []Problem) {
	known := false
	for _, path := range paths {
		read := readArgparseWord(last(path), m.words[m.next])
		if read.role == asValue || read.role == asAnything || read.role == asSeparator {
			return nil
		}
		if read.role == asUnknownOption && found != nil {
			continue
		}
		problems, _ := m.optionAt(path, read, m.next)
		problems = slices.DeleteFunc(problems, func(p Problem) bool { return p.Kind == MissingValue })
		if len(problems) == 0 {
			return nil
		}
		if found == nil || !known && read.role == asOption {
			found, known = problems, read.role == asOption
		}
	}
	return found
}
