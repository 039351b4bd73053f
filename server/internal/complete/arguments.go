package complete

import (
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/internal/usage"
	"skillsp/server/internal/describe"
)

// Arguments proposes the choices, subcommands and options of the script that is called at an offset.
func Arguments(snapshot *workspace.Snapshot, path string, offset int) []Proposal {
	c, ok := xref.ArgumentAt(snapshot, path, offset)
	if !ok {
		return nil
	}
	src := snapshot.View.Read(path).Text
	all := slices.Concat(choiceProposals(c), subcommandProposals(c), optionProposals(c, src[c.Word.Start:offset]))
	all = slices.DeleteFunc(matchingTyped(all, src, offset), func(p Proposal) bool { return !safeArgument().MatchString(p.Text) })
	for i, p := range all {
		if strings.Contains(p.Text, " ") && !c.Quoted {
			all[i].Text = "'" + p.Text + "'"
		}
	}
	return endAtWord(all, src, offset)
}

// safeArgument matches the words from a script that need no escape in a shell, in JSON or in Python.
var safeArgument = memo.Regexp(`^[\pL\pM\pN_.,:/+@%= -]+$`)

func choiceProposals(c xref.ArgumentCursor) (all []Proposal) {
	if c.Argument == nil {
		return nil
	}
	help := describe.Argument(c.Argument)
	for _, choice := range c.Argument.Choices {
		p := word(c.Word, ValueKind, choice)
		p.Markdown = help
		all = append(all, p)
	}
	return all
}

func subcommandProposals(c xref.ArgumentCursor) (all []Proposal) {
	if !c.AllowsSubcommand() {
		return nil
	}
	for _, sub := range c.Command().Subcommands {
		p := word(c.Word, SubcommandKind, sub.Names[0])
		p.Detail = summaryOf(sub.Help)
		p.Markdown = describe.Usage(c.Script.Path, append(slices.Clip(c.Commands), sub))
		all = append(all, p)
	}
	return all
}

// optionProposals proposes each option by its main name and, once a dash is typed, by its other names too.
func optionProposals(c xref.ArgumentCursor, typed string) []Proposal {
	if c.OnlyValue {
		return nil
	}
	command, used := c.Command(), usedOptions(c)
	// A shell script does not declare whether an option may be repeated.
	anyMayRepeat := command.Dialect == usage.ShellCase || command.Dialect == usage.Getopts
	var first, last []Proposal
	for _, option := range command.Options {
		isUsed := slices.Contains(used, option)
		if option.Hidden || isUsed && !option.Repeatable && !anyMayRepeat || isExcluded(command, option, used) {
			continue
		}
		for _, name := range option.Names {
			p := word(c.Word, KeyKind, name)
			p.Detail = summaryOf(option.Help)
			p.Markdown = describe.Argument(option)
			switch isMain := name == option.Name(); {
			case isMain && !isUsed && !option.Ends:
				first = append(first, p)
			case isMain || typed != "":
				last = append(last, p)
			}
		}
	}
	return append(first, last...)
}

// usedOptions returns the options that the command gets before and after the cursor.
func usedOptions(c xref.ArgumentCursor) []*usage.Argument {
	command, used := c.Command(), slices.Clone(c.Used)
	for _, later := range c.Later {
		if command.Subcommand(later.Text) != nil {
			break
		}
		if option := command.Option(later.Text); option != nil {
			used = append(used, option)
		}
	}
	return used
}

// isExcluded reports whether another option of an exclusive group is used.
func isExcluded(command *usage.Command, option *usage.Argument, used []*usage.Argument) bool {
	isOtherUsed := func(other *usage.Argument) bool { return other != option && slices.Contains(used, other) }
	return slices.ContainsFunc(command.Groups, func(group *usage.Group) bool {
		return slices.Contains(group.Arguments, option) && slices.ContainsFunc(group.Arguments, isOtherUsed)
	})
}

// maxSummary is the number of characters of a help text that are shown beside a proposal.
const maxSummary = 80

func summaryOf(help string) string {
	return text.CodePoints.Cut(text.Printable(text.Squeeze(help)), maxSummary)
}
