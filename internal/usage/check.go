package usage

import "slices"

// maxWords is the length of the longest line that is checked.
const maxWords = 1000

// Check returns the reasons why a program certainly rejects a line, whatever its unknown words are. One cause gives one
// problem. A line that asks for help or for the program's version has none.
func Check(program *Command, line Line) []Problem {
	if program == nil || program.Open || len(line.Words) > maxWords || asksAboutProgram(program, line.Words) {
		return nil
	}
	switch program.Dialect {
	case Argparse:
		return checkArgparse(program, line)
	case Click:
		return checkClick(program, line)
	case ShellCase, Getopts:
		return checkShell(program, line)
	case NodeParseArgs:
		return checkNode(program, line)
	default:
		return nil
	}
}

// asksAboutProgram reports whether the words have --help, or a --version that stops the program.
func asksAboutProgram(program *Command, words []Word) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(words, func(word Word) bool { return word.Kind == Literal && word.Text == name })
	}
	version := program.exactOption("--version")
	return has("--help") || version != nil && version.Ends && has("--version")
}

// unknownOption is the problem of an option that the last command of a path lacks. If another command of the program
// has it, it is a MisplacedOption.
func unknownOption(path []*Command, words []Word, index int, name string) Problem {
	problem := Problem{Kind: UnknownOption, Word: index, Name: name, Commands: path}
	if problem.Owner = ownerOf(path, words, name); problem.Owner != nil {
		problem.Kind = MisplacedOption
	}
	return problem
}

// ownerOf returns the path of another command that has an option, or nil. It prefers a command that the words name.
func ownerOf(path []*Command, words []Word, name string) (owner []*Command) {
	for _, other := range reachable(path[:1]) {
		command := last(other)
		if command == last(path) || command.exactOption(name) == nil {
			continue
		}
		named := slices.ContainsFunc(words, func(word Word) bool { return slices.Contains(command.Names, word.Text) })
		if named || len(other) == 1 {
			return other
		}
		if owner == nil {
			owner = other
		}
	}
	return owner
}
