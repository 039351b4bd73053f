package usage

import (
	"cmp"
	"slices"
)

// match is the state of a pass over a line that argparse and click have in common.
type match struct {
	words    []Word
	fragment bool
	next     int // the index of the next word
	problems []Problem
	missing  []Problem
	partial  bool // not all words were understood, so nothing is missing
}

func newMatch(line Line) match {
	return match{words: line.Words, fragment: !line.Complete, partial: !line.Complete}
}

// result returns the problems in the order of their words, and then what is missing.
func (m *match) result() []Problem {
	slices.SortStableFunc(m.problems, func(a, b Problem) int { return cmp.Compare(a.Word, b.Word) })
	if m.partial {
		return m.problems
	}
	return append(m.problems, m.missing...)
}

// noteMissing records what the last command of a path lacks.
func (m *match) noteMissing(path []*Command, given []*Argument, hasSubcommand bool) {
	m.missing = append(m.missing, missingFrom(path, given)...)
	if !hasSubcommand && last(path).NeedsSubcommand && m.missing == nil {
		m.missing = []Problem{{Kind: MissingSubcommand, Word: -1, Commands: path}}
	}
}

// missingFrom returns what the last command of a path requires beyond the given arguments, except for a subcommand.
func missingFrom(path []*Command, given []*Argument) (problems []Problem) {
	command := last(path)
	isGiven := func(argument *Argument) bool { return slices.Contains(given, argument) }
	var missing []*Argument
	for _, argument := range slices.Concat(command.Positionals, command.Options) {
		if argument.Required && !isGiven(argument) {
			missing = append(missing, argument)
		}
	}
	if missing != nil {
		problems = append(problems, Problem{Kind: MissingArgument, Word: -1, Commands: path, Arguments: missing})
	}
	for _, group := range command.Groups {
		if group.Required && !slices.ContainsFunc(group.Arguments, isGiven) {
			problems = append(problems, Problem{Kind: MissingOneOf, Word: -1, Commands: path, Arguments: group.Arguments})
		}
	}
	return problems
}
