package calls

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/usage"
)

// This file writes the messages about what a call lacks.

func (r rejection) incomplete() message.Message {
	names := mainNames(r.Arguments)
	switch r.Kind {
	case usage.MissingValue:
		return r.missingValue()
	case usage.MissingOneOf:
		return message.New("%s needs %s. Add one of them.", r.program(), listOr(names))
	case usage.MissingSubcommand:
		return message.New("%s needs a subcommand. Add %s.", r.program(), listOr(excerpts(subcommandNames(r.command()))))
	}
	problem := message.New("%s requires %s, which this command lacks.", r.program(), message.And(names))
	if last := r.lastOption(); last != nil && last.Max == usage.Unlimited && !isOption(names[0]) {
		return message.Sentences(problem, message.New("%s takes all the words after it, so put %s before it.", mainName(last), names[0]))
	}
	return problem
}

func (r rejection) missingValue() message.Message {
	name := mainName(r.Arguments[0])
	if value := r.dashedValue(); value != "" {
		return message.New("%s reads %s as an option, so %s has no value. If it is the value, write %[3]s=%[2]s.", r.program(), text.Excerpt(value), name)
	}
	if isOption(r.Name) && !slices.Contains(r.Arguments[0].Names, r.Name) {
		return message.New("%s reads %s as %s, which needs a value.", r.program(), text.Excerpt(r.Name), name)
	}
	return message.New("%s needs a value after %s. Add one.", r.program(), name)
}

// dashedValue returns the word after a long option of one value, if it could be that value but for its dash.
func (r rejection) dashedValue() string {
	lacking := r.Arguments[0]
	if r.Word+1 >= len(r.call.Words) || lacking.Min != 1 || !strings.HasPrefix(mainName(lacking), "--") {
		return ""
	}
	next := r.call.Words[r.Word+1]
	if len(lacking.Choices) > 0 && !slices.Contains(lacking.Choices, next.Text) {
		return ""
	}
	name, _, _ := strings.Cut(next.Text, "=")
	hasName := func(option *usage.Argument) bool { return slices.Contains(option.Names, name) }
	if next.Kind != usage.Literal || !isOption(name) || slices.ContainsFunc(r.command().Options, hasName) {
		return ""
	}
	return next.Text
}

// lastOption returns the option that comes last in the call, or nil.
func (r rejection) lastOption() *usage.Argument {
	for _, word := range slices.Backward(r.call.Words) {
		for _, option := range r.command().Options {
			if slices.Contains(option.Names, word.Text) {
				return option
			}
		}
	}
	return nil
}
