// Package usage describes what a program accepts on its command line, and finds the mistakes in a command line. The
// packages below it read such a description from source code. It runs nothing, and knows nothing about skills.
package usage

import "skillsp/internal/text"

// Dialect is the library or convention that parses a command line.
type Dialect int

// The dialects. Typer follows the rules of click.
const (
	Argparse Dialect = iota
	Click
	ShellCase // a case statement that compares whole words
	Getopts
	NodeParseArgs
)

// Command is a program or one of its subcommands. All spans are in the program's source.
type Command struct {
	Dialect         Dialect
	Names           []string // a subcommand's name, then its aliases
	Help            string
	Span            text.Span
	Options         []*Argument
	Positionals     []*Argument
	Subcommands     []*Command
	NeedsSubcommand bool
	HelpWhenBare    bool // without any word, it shows its help
	Groups          []*Group
	Abbreviations   bool   // an unambiguous prefix stands for a long option
	MayBeEmpty      bool   // a line without any word may be accepted, whatever is required
	Steps           []Step // how a shell script examines its words
	// Open means that it may accept more than is listed, or that a part could not be read. Then the words that reach
	// it have no mistake.
	Open bool
}

// Argument is an option or a positional argument.
type Argument struct {
	Names       []string // of an option, with their dashes; a positional argument has one, without dashes
	Min, Max    int      // how many values it takes
	Placeholder string   // stands for a value in a synopsis
	Choices     []string // nil if any value is accepted, or the choices are unknown
	OpenChoices bool     // values beside Choices may be accepted too
	Numeric     bool     // a value is compared with Choices as a number
	Caseless    bool     // a value is compared with Choices in any case
	Greedy      bool     // it takes the next Min words, even if they look like options
	HasDefault  bool
	Required    bool
	Repeatable  bool // another use of the option may add to its value
	Hidden      bool // the program's help leaves it out
	Ends        bool // the program stops when it sees this option, as with --help
	Help        string
	Span        text.Span
}

// Group is arguments that exclude each other.
type Group struct {
	Arguments []*Argument
	Required  bool // one of them must be given
}

// Unlimited is the Max of an argument that takes any number of values.
const Unlimited = 1 << 30
