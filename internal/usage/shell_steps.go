package usage

// Step is a place where a shell script compares its words with patterns, such as a case statement. The steps of a
// command run in order, until an arm stops them or chooses a subcommand.
type Step struct {
	Kind  StepKind
	Start Position
	Arms  []Arm // the first that matches is taken; if none does, the next step follows
	// Argument is the positional argument whose choices the arms are, if there is one.
	Argument *Argument
}

// StepKind says which words a Step examines.
type StepKind int

// The kinds of steps.
const (
	OneWord      StepKind = iota
	ShiftingLoop          // one word after the other; it shifts them off
	EachWord              // one word after the other; they stay for later steps
	EachLetter            // as getopts does; each pattern is a dash and a letter
)

// Position is the place of a word: Offset words after the place where a number of shifting loops have ended.
type Position struct{ Loops, Offset int }

// Arm is what a script does with the words that match one of its patterns.
type Arm struct {
	Patterns   []string // in the syntax of path.Match, but a slash is a character like any other
	Action     Action
	Words      int      // how many words it takes in a loop, including the one that matches
	Subcommand *Command // for Enter
}

// Action is what follows when an Arm matches.
type Action int

// The actions.
const (
	Stop   Action = iota // the word is accepted, and nothing is known about the others
	Repeat               // the loop goes on
	Next                 // the next step follows
	Enter                // the steps of a subcommand follow
	Reject
)
