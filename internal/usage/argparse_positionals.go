package usage

import "slices"

// positionals gives a command's positional values to its arguments. Unless they are all of them, more may follow.
func (m *argparseMatch) positionals(level *argparseLevel, all bool) {
	waiting := last(level.path).Positionals
	for _, argument := range waiting {
		if argument.HasDefault && argument.Min == 0 {
			level.given = append(level.given, argument) // a converted default satisfies a group before Python 3.12.7
		}
	}
	if !all {
		m.firstPositionals(level, waiting, slices.Concat(level.runs...))
		return
	}
	for i, run := range level.runs {
		if len(run) == 0 {
			continue
		}
		counts := shareValues(waiting, len(run))
		beforeOption := i < len(level.runs)-1
		for !m.eager && beforeOption && len(counts) > 0 && counts[len(counts)-1] == 0 {
			counts = counts[:len(counts)-1]
		}
		for j, count := range counts {
			m.give(level, waiting[j], run[:count])
			run = run[count:]
		}
		waiting = waiting[len(counts):]
		if len(run) == 0 {
			continue
		}
		if len(waiting) == 0 {
			m.surplus(level, run[0])
			return
		}
		word := m.words[run[0]]
		m.problems = append(m.problems, Problem{Kind: MissingValue, Word: run[0], Name: word.Text, Commands: level.path, Arguments: waiting[:1]})
		m.partial = true
		return
	}
}

// firstPositionals gives out the values whose argument does not depend on how many follow.
func (m *argparseMatch) firstPositionals(level *argparseLevel, waiting []*Argument, values []int) {
	for i, argument := range waiting {
		if argument.Min != argument.Max && i < len(waiting)-1 {
			return
		}
		count := min(argument.Max, len(values))
		m.give(level, argument, values[:count])
		values = values[count:]
	}
	if len(values) > 0 {
		m.surplus(level, values[0])
	}
}

// shareValues returns how many of the values each argument gets. It serves as many arguments as it can, and the earlier
// ones take the most.
func shareValues(arguments []*Argument, values int) (counts []int) {
	for leastValues(arguments) > values {
		arguments = arguments[:len(arguments)-1]
	}
	spare := values - leastValues(arguments)
	for _, argument := range arguments {
		extra := min(spare, argument.Max-argument.Min)
		counts = append(counts, argument.Min+extra)
		spare -= extra
	}
	return counts
}

func leastValues(arguments []*Argument) (count int) {
	for _, argument := range arguments {
		count += argument.Min
	}
	return count
}

func (m *argparseMatch) give(level *argparseLevel, argument *Argument, values []int) {
	if len(values) == 0 {
		return
	}
	level.given = append(level.given, argument)
	if !argument.HasDefault {
		m.exclude(level, argument, values[0], m.words[values[0]].Text)
	}
	for _, index := range values {
		m.problems = append(m.problems, badChoice(level.path, argument, m.words[index], index)...)
	}
}

// surplus reports the first value that no argument takes. It may be meant for a required option, so none is missing.
func (m *argparseMatch) surplus(level *argparseLevel, index int) {
	m.problems = append(m.problems, Problem{Kind: UnexpectedValue, Word: index, Name: m.words[index].Text, Commands: level.path})
	m.partial = true
}
