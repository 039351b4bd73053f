package calls

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/usage"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// This file writes the messages about why a script rejects a call.

// maxListed is the number of names that a message lists.
const maxListed = 6

// rejection is one problem of a call in a file.
type rejection struct {
	view *files.View
	path string
	call Call
	usage.Problem
	isAlone bool // the call has no other unknown option
}

// finding returns false if the word may be a placeholder.
func (r rejection) finding() (finding.Finding, bool) {
	f := finding.Finding{Path: r.path, Span: r.call.Span, Severity: rule.Warning, Rule: rule.CallRejected}
	if r.Word >= 0 {
		f.Span = r.call.Words[r.Word].Span
	}
	if written := strings.Index(f.Span.In(r.view.Read(r.path).Text), r.Name); r.Word >= 0 && r.Name != "" && written >= 0 {
		f.Span.Start += written
		f.Span.End = f.Span.Start + len(r.Name)
	}
	switch r.Kind {
	case usage.UnknownOption:
		r.unknownOption(&f)
	case usage.MisplacedOption:
		r.misplacedOption(&f)
	case usage.AmbiguousOption:
		f.Message = message.New("%s rejects %s, which could mean %s. Write the whole name.", r.program(), text.Excerpt(r.Name), listOr(mainNames(r.Arguments)))
	case usage.UnknownSubcommand:
		r.unknownSubcommand(&f)
	case usage.BadChoice:
		r.badChoice(&f)
	case usage.UnexpectedValue:
		f.Message = r.unexpectedValue()
	case usage.JoinedValue:
		f.Message = message.New(`%s rejects "=" after %s. Write a space instead.`, r.program(), text.Excerpt(r.Name))
	case usage.SeparateValue:
		f.Message = message.New(`%s takes the value of %s only after "=". Write "=" instead of the space.`, r.program(), text.Excerpt(r.Name))
	case usage.Conflict:
		f.Message = message.New("%s rejects this command, because %s exclude each other.", r.program(), message.And(mainNames(r.Arguments)))
	default:
		f.Rule, f.Message = rule.CallIncomplete, r.incomplete()
	}
	f.Related = []resolve.Place{r.definition()}
	return f, !f.Message.IsZero()
}

func (r rejection) command() *usage.Command { return r.Commands[len(r.Commands)-1] }

// program names the script with the subcommands that lead to the problem.
func (r rejection) program() string { return commandName(r.call.Script, r.Commands) }

func commandName(script string, commands []*usage.Command) string {
	words := []string{filepath.Base(script)}
	for _, subcommand := range commands[1:] {
		words = append(words, text.Excerpt(subcommand.Names[0]))
	}
	return strings.Join(words, " ")
}

// definition returns the place in the script that explains the problem.
func (r rejection) definition() resolve.Place {
	if len(r.Arguments) > 0 && !r.Arguments[0].Span.Empty() {
		label := message.New("%s is defined here", mainName(r.Arguments[0]))
		return resolve.Place{Path: r.call.Script, Span: r.Arguments[0].Span, Label: label}
	}
	commands := r.Commands
	if r.Owner != nil {
		commands = r.Owner
	}
	label := message.New("the arguments of %s are defined here", commandName(r.call.Script, commands))
	return resolve.Place{Path: r.call.Script, Span: commands[len(commands)-1].Span, Label: label}
}

func (r rejection) unknownOption(f *finding.Finding) {
	var names, listed []string
	written := r.writtenNames()
	for _, option := range r.command().Options {
		if !option.Ends && !option.Hidden {
			listed = append(listed, mainName(option))
		}
		isWritten := slices.ContainsFunc(option.Names, func(name string) bool { return written[name] })
		if !isWritten && r.mayBeValueOf(option) {
			names = append(names, option.Names...)
		}
	}
	positionals := r.command().Positionals
	meansPositional := slices.ContainsFunc(positionals, func(a *usage.Argument) bool { return nearest(r.Name, a.Names) != "" })
	if !meansPositional {
		positionals = slices.DeleteFunc(slices.Clone(positionals), func(a *usage.Argument) bool { return a.Min == 0 })
	}
	var advice message.Message
	switch near := nearest(r.Name, names); {
	case near != "":
		advice = r.suggest(f, near)
	case r.isAlone && r.hasValue() && meansPositional:
		advice = message.New("Give the value alone, as a positional argument.")
	case slices.Contains(subcommandNames(r.command()), strings.TrimLeft(r.Name, "-")):
		advice = r.suggest(f, strings.TrimLeft(r.Name, "-"))
	case len(listed) == 0 && len(r.command().Subcommands) > 0:
		advice = message.New("It has the subcommands %s.", message.AndMore(excerpts(subcommandNames(r.command())), maxListed))
	case len(listed) == 0 && meansPositional:
		advice = message.New("It takes %s by position.", message.And(mainNames(positionals)))
	case len(listed) == 0:
		advice = message.New("Remove it, or add it to the script.")
	case len(positionals) > 0:
		advice = message.New("It takes %s by position, and has %s.", message.And(mainNames(positionals)), message.AndMore(listed, maxListed))
	default:
		advice = message.New("It has %s.", message.AndMore(listed, maxListed))
	}
	f.Message = message.Sentences(message.New("%s has no option %s.", r.program(), text.Excerpt(r.Name)), advice)
}

// writtenNames returns the words of the call, without the values that follow "=".
func (r rejection) writtenNames() map[string]bool {
	written := map[string]bool{}
	for _, word := range r.call.Words {
		name, _, _ := strings.Cut(word.Text, "=")
		written[name] = true
	}
	return written
}

// mayBeValueOf is false if the wrong option's value is far from all the choices of another option.
func (r rejection) mayBeValueOf(option *usage.Argument) bool {
	if len(option.Choices) == 0 || r.Word+1 == len(r.call.Words) {
		return true
	}
	value := r.call.Words[r.Word+1]
	isKnown := value.Kind == usage.Literal && !isOption(value.Text) && !strings.Contains(r.call.Words[r.Word].Text, "=")
	return !isKnown || nearest(value.Text, option.Choices) != ""
}

// hasValue reports whether a value follows the wrong option.
func (r rejection) hasValue() bool {
	words := r.call.Words[r.Word:]
	return strings.Contains(words[0].Text, "=") || len(words) > 1 && !isOption(words[1].Text)
}

func (r rejection) misplacedOption(f *finding.Finding) {
	name := text.Excerpt(r.Name)
	switch shared := min(len(r.Owner), len(r.Commands)); {
	case r.belongsEarlier():
		f.Message = message.New("%s has no option %s. Put it before %s.", r.program(), name, text.Quote(r.Commands[shared].Names[0]))
	case r.Owner[shared-1] != r.Commands[shared-1]:
		// The other subcommand is rarely the one that is meant, so this one's options come first.
		r.unknownOption(f)
		f.Message = message.Sentences(f.Message, message.New("%s is an option of %s.", name, commandName(r.call.Script, r.Owner)))
	default:
		owner := text.Quote(r.Owner[len(r.Owner)-1].Names[0])
		f.Message = message.New("%s has no option %s. Put it after the subcommand %s.", r.program(), name, owner)
	}
}

// belongsEarlier reports whether an option is written after a subcommand, and is one of a command before it.
func (r rejection) belongsEarlier() bool {
	n := len(r.Owner)
	return r.Kind == usage.MisplacedOption && n < len(r.Commands) && r.Owner[n-1] == r.Commands[n-1]
}

func (r rejection) unknownSubcommand(f *finding.Finding) {
	names := subcommandNames(r.command())
	if listsAlternatives(r.Name, names) {
		return
	}
	if option := r.unknownOptionBefore(); option != "" {
		f.Message = message.New("%s has no option %s, so it reads %s as a subcommand. It has %s.",
			r.program(), text.Excerpt(option), text.Quote(r.Name), message.AndMore(excerpts(names), maxListed))
		return
	}
	advice := message.New("It has %s.", message.AndMore(excerpts(names), maxListed))
	if near := nearest(r.Name, names); near != "" {
		advice = r.suggest(f, near)
	}
	f.Message = message.Sentences(message.New("%s has no subcommand %s.", r.program(), text.Quote(r.Name)), advice)
}

// unknownOptionBefore returns the word before the wrong one, if it looks like an option but the script has no options.
func (r rejection) unknownOptionBefore() string {
	if r.Word <= 0 || len(r.command().Options) > 0 || !isOption(r.call.Words[r.Word-1].Text) || len(r.Commands) > 1 {
		return ""
	}
	return r.call.Words[r.Word-1].Text
}

func (r rejection) badChoice(f *finding.Finding) {
	argument := r.Arguments[0]
	if listsAlternatives(r.Name, argument.Choices) || bare(r.Name) == bare(mainName(argument)) {
		return
	}
	advice := message.New("Write %s.", listOr(excerpts(argument.Choices)))
	if near := nearest(r.Name, argument.Choices); near != "" {
		advice = r.suggest(f, near)
	}
	f.Message = message.Sentences(message.New("%s rejects %s for %s.", r.program(), text.Quote(r.Name), mainName(argument)), advice)
}

// unexpectedValue does not say which word to remove, because an earlier one may have lost its option.
func (r rejection) unexpectedValue() message.Message {
	if len(r.Arguments) > 0 {
		return message.New("%s takes no value for %s. Remove the value.", r.program(), mainName(r.Arguments[0]))
	}
	if r.Word > 0 && isProse(r.call.Words[r.Word-1].Text) && isProse(r.Name) {
		return message.Message{} // a placeholder of several words
	}
	problem := message.New("%s gets too many arguments, and has no place for %s.", r.program(), text.Quote(r.Name))
	if strings.Contains(r.call.Words[r.Word].Span.In(r.view.Read(r.path).Text), `\"`) && strings.Count(r.Name, `"`) == 1 {
		return message.Sentences(problem, message.New("A quote after a backslash does not join words, so remove the backslashes."))
	}
	if positionals := r.command().Positionals; len(positionals) > 0 {
		return message.Sentences(problem, message.New("It takes only %s without an option.", message.And(mainNames(positionals))))
	}
	return message.Sentences(problem, message.New("Remove it, or put its option before it."))
}

func isProse(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
}

// suggest returns the advice to write another name. It adds the fix, if the name needs no quotes and replaces
// exactly the wrong one.
func (r rejection) suggest(f *finding.Finding, name string) message.Message {
	if f.Span.In(r.view.Read(r.path).Text) == r.Name && plainName().MatchString(name) {
		f.Fixes = []change.Set{change.Replacement(r.path, f.Span, name)}
	}
	return message.New("Did you mean %s?", text.Excerpt(name))
}
