package usage

import "strings"

// nodeRun reads a line as Node's parseArgs does in strict mode.
type nodeRun struct {
	Line
	program  *Command
	problems []Problem
}

// checkNode goes on after an unknown option, but then any value may belong to that option.
func checkNode(program *Command, line Line) []Problem {
	r := nodeRun{Line: line, program: program}
	onlyValues := false
	for at := 0; at < len(line.Words); at++ {
		word := line.Words[at]
		switch {
		case word.Kind == AnyWords:
			return r.problems
		case word.Text == "--" && !onlyValues:
			onlyValues = true
		case looksLikeOption(word) && !onlyValues:
			at += r.option(at)
		case program.Positionals == nil && word.Kind == Literal && line.Complete && r.problems == nil:
			r.add(UnexpectedValue, at, word.Text)
		}
	}
	return r.problems
}

func (r *nodeRun) add(kind ProblemKind, at int, name string, arguments ...*Argument) {
	r.problems = append(r.problems, Problem{Kind: kind, Word: at, Name: name, Commands: []*Command{r.program}, Arguments: arguments})
}

// option reads a word that starts with a dash, and returns how many more words it takes.
func (r *nodeRun) option(at int) int {
	word := r.Words[at].Text
	if !strings.HasPrefix(word, "--") {
		return r.letters(at)
	}
	name, _, hasValue := strings.Cut(word, "=")
	option := r.program.exactOption(name)
	switch {
	case option == nil:
		r.add(UnknownOption, at, name)
	case hasValue && option.Max == 0:
		r.add(UnexpectedValue, at, name, option)
	case !hasValue && option.Max > 0:
		return r.value(at, name, option)
	}
	return 0
}

func (r *nodeRun) letters(at int) int {
	word := r.Words[at].Text
	for i, letter := range word[1:] {
		name := "-" + string(letter)
		option := r.program.exactOption(name)
		switch {
		case letter == '-':
			return len(r.Words) // Node makes "--" of it, which ends the options
		case option == nil:
			r.add(UnknownOption, at, name)
			return 0
		case option.Max > 0 && i+len(name) == len(word):
			return r.value(at, name, option)
		case option.Max > 0:
			return 0
		}
	}
	return 0
}

// value reads the word after an option. Node refuses one that starts with a dash, even a negative number.
func (r *nodeRun) value(at int, name string, option *Argument) int {
	if at+1 == len(r.Words) || looksLikeOption(r.Words[at+1]) {
		if r.Complete {
			r.add(MissingValue, at, name, option)
		}
		return 0
	}
	if r.Words[at+1].Kind == AnyWords {
		return 0
	}
	return 1
}
