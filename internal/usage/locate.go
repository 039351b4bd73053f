package usage

import "strings"

// Place says what the next word of a command line would be.
type Place struct {
	Commands []*Command // from the program to the subcommand that has been reached
	// Argument is the option or positional argument that the word would be a value of. If it is nil, the word can be a
	// subcommand.
	Argument  *Argument
	OnlyValue bool        // the word cannot be an option, as an option lacks a value or "--" came before
	Used      []*Argument // the options that the last command has already been given
}

// Locate follows the words that come before a place in a command line. It skips the mistakes in them.
func Locate(program *Command, before []Word) Place {
	place := Place{Commands: []*Command{program}}
	var option *Argument // the last one, while it takes values
	optionValues, positionalValues := 0, 0
	for _, word := range before {
		c := last(place.Commands)
		if option != nil && optionValues >= option.Max {
			option = nil
		}
		needsValue := option != nil && optionValues < option.Min
		named, hasValue := optionsIn(c, word)
		isOption := named != nil || looksLikeOption(word) && !isNegativeNumber(word.Text) && !strings.Contains(word.Text, " ")
		switch {
		case word.Kind == AnyWords:
			option = nil
		case place.OnlyValue:
			positionalValues++
		case word.Text == "--":
			option, place.OnlyValue = nil, true
		case isOption && (named != nil || !needsValue):
			place.Used = append(place.Used, named...)
			option, optionValues = nil, 0
			if named != nil && !hasValue {
				option = named[len(named)-1]
			}
		case option != nil:
			optionValues++
		case positionalValues >= leastValues(c.Positionals) && namesSubcommand(c, []Word{word}):
			place = Place{Commands: extended(place.Commands, c.Subcommand(word.Text))}
			positionalValues = 0
		default:
			positionalValues++
		}
	}
	if option != nil && optionValues < option.Max {
		place.Argument, place.OnlyValue = option, optionValues < option.Min
		return place
	}
	place.Argument = positionalAt(last(place.Commands), positionalValues)
	return place
}

// optionsIn returns the options that a word names, and whether it also has the value of the last.
func optionsIn(c *Command, word Word) (options []*Argument, hasValue bool) {
	if !looksLikeOption(word) {
		return nil, false
	}
	if option := c.Option(word.Text); option != nil {
		return []*Argument{option}, strings.Contains(word.Text, "=")
	}
	if letters := readLetters(c, word); letters.role == asOption && c.Dialect != ShellCase {
		return letters.options, letters.attached != nil
	}
	return nil, false
}

// positionalAt returns the argument that takes the value with an index, or nil.
func positionalAt(c *Command, index int) *Argument {
	for _, argument := range c.Positionals {
		if index < argument.Max {
			return argument
		}
		index -= argument.Max
	}
	return nil
}
