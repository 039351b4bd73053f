package usage

import "skillsp/internal/text"

// Line is the words that follow a program's name.
type Line struct {
	Words []Word
	// Complete means that the line is meant to be run as it stands. Otherwise nothing counts as missing from it.
	Complete bool
}

// Word is one argument, without its quotes.
type Word struct {
	Kind WordKind
	Text string
	Span text.Span // in the text that has the line
}

// WordKind says how much is known about a word.
type WordKind int

// The kinds of words.
const (
	// Literal is exactly its text.
	Literal WordKind = iota
	// OneValue is a single word of unknown text that is not an option, such as <file> or "$NAME". It may be a subcommand.
	OneValue
	// OptionWithValue is a known option with an unknown value, such as --out=<file>. Its text ends with the "=".
	OptionWithValue
	// AnyWords is any number of unknown words, such as "..." or [options].
	AnyWords
)
