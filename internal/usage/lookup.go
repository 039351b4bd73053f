package usage

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Subcommand returns the subcommand with a name or alias, or nil.
func (c *Command) Subcommand(name string) *Command {
	for _, sub := range c.Subcommands {
		if slices.Contains(sub.Names, name) {
			return sub
		}
	}
	return nil
}

// Option returns the option that a word names, or nil. The word may have a value after "=", and may be an abbreviation
// if the command accepts those.
func (c *Command) Option(word string) *Argument {
	name, _, _ := strings.Cut(word, "=")
	if option := c.exactOption(name); option != nil {
		return option
	}
	if !c.Abbreviations || !strings.HasPrefix(name, "--") || name == "--" {
		return nil
	}
	if options := c.optionsWithPrefix(name); len(options) == 1 {
		return options[0]
	}
	return nil
}

// exactOption returns the option with exactly this name, or nil.
func (c *Command) exactOption(name string) *Argument {
	for _, option := range c.Options {
		if slices.Contains(option.Names, name) {
			return option
		}
	}
	return nil
}

func (c *Command) optionsWithPrefix(prefix string) (options []*Argument) {
	hasPrefix := func(name string) bool { return strings.HasPrefix(name, prefix) }
	for _, option := range c.Options {
		if slices.ContainsFunc(option.Names, hasPrefix) {
			options = append(options, option)
		}
	}
	return options
}

// Allows reports whether a value may be one of the argument's choices.
func (a *Argument) Allows(value string) bool {
	if a.Choices == nil || a.OpenChoices || slices.Contains(a.Choices, value) {
		return true
	}
	if a.Caseless {
		return slices.ContainsFunc(a.Choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	}
	if !a.Numeric {
		return false
	}
	number, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return strings.ContainsFunc(value, unicode.IsDigit) // the program may know more ways to write a number
	}
	return slices.ContainsFunc(a.Choices, func(choice string) bool {
		allowed, err := strconv.ParseFloat(choice, 64)
		return err != nil || allowed == number
	})
}

// last returns the command that a path leads to.
func last(path []*Command) *Command { return path[len(path)-1] }

// extended returns a new path that goes on to a subcommand.
func extended(path []*Command, sub *Command) []*Command { return append(slices.Clip(path), sub) }

// reachable returns a path, and then the paths of all commands below it, the shortest first.
func reachable(path []*Command) [][]*Command {
	paths := [][]*Command{path}
	for i := 0; i < len(paths); i++ {
		for _, sub := range last(paths[i]).Subcommands {
			if !slices.Contains(paths[i], sub) {
				paths = append(paths, extended(paths[i], sub))
			}
		}
	}
	return paths
}

// looksLikeOption reports whether a word's text is known to start with a dash, and to go on.
func looksLikeOption(word Word) bool {
	known := word.Kind == Literal || word.Kind == OptionWithValue
	return known && len(word.Text) > 1 && word.Text[0] == '-'
}

// namesSubcommand reports whether one of the words is a subcommand of c.
func namesSubcommand(c *Command, words []Word) bool {
	return slices.ContainsFunc(words, func(word Word) bool {
		return word.Kind == Literal && c.Subcommand(word.Text) != nil
	})
}
