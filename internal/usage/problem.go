package usage

// Problem is a reason why a program rejects a command line.
type Problem struct {
	Kind ProblemKind
	Word int    // the index of the word, or -1 if something is missing from the end
	Name string // the option without its value, the subcommand or the value, as written
	// Commands leads from the program to the subcommand that rejects the word.
	Commands []*Command
	// Arguments are the one that has a bad value or lacks one, those that are missing, or those that are confused or
	// exclude each other.
	Arguments []*Argument
	// Owner leads from the program to a command that has the option of a MisplacedOption.
	Owner []*Command
}

// ProblemKind classifies a Problem.
type ProblemKind int

// The kinds of problems.
const (
	UnknownOption   ProblemKind = iota
	MisplacedOption             // another command of the program has it
	AmbiguousOption             // it is a prefix of several options
	UnknownSubcommand
	BadChoice
	MissingValue    // of an option
	UnexpectedValue // for an option that takes none, or beyond the positional arguments
	MissingArgument // all of Arguments
	MissingOneOf    // one of Arguments
	MissingSubcommand
	Conflict      // Arguments exclude each other
	JoinedValue   // "--a=b", where only "--a b" is accepted
	SeparateValue // "--a b", where only "--a=b" is accepted
)
