package usage

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/text"
)

// maxListed is how many choices or subcommands a synopsis lists, and how often it repeats a placeholder.
const maxListed = 8

// Part is the place of an argument in a synopsis.
type Part struct {
	Argument *Argument // nil for the choice of a subcommand
	Span     text.Span
}

// Synopsis returns a usage line for the last command of a path, such as "box.py list [--limit LIMIT] folder", and the
// place of each of its arguments. It leaves out hidden options and those that stop the program, such as --help.
func Synopsis(program string, path []*Command) (line string, parts []Part) {
	var b strings.Builder
	b.WriteString(program)
	add := func(argument *Argument, form string, required bool) {
		if !required {
			form = "[" + form + "]"
		}
		b.WriteString(" " + form)
		parts = append(parts, Part{argument, text.Span{Start: b.Len() - len(form), End: b.Len()}})
	}
	for i, sub := range path[1:] {
		for _, argument := range path[i].Positionals {
			b.WriteString(" " + valuesForm(argument, argument.Name()))
		}
		b.WriteString(" " + sub.Names[0])
	}
	c := last(path)
	for _, option := range c.Options {
		if !option.Hidden && !option.Ends {
			add(option, option.Form(), option.Required)
		}
	}
	for _, argument := range c.Positionals {
		add(argument, valuesForm(argument, argument.Name()), true)
	}
	var names []string
	for _, sub := range c.Subcommands {
		names = append(names, sub.Names[0])
	}
	if names != nil {
		add(nil, cmp.Or(listed(names), "COMMAND")+" ...", c.NeedsSubcommand)
	}
	return b.String(), parts
}

// Name returns the first name with two dashes, or else the first name.
func (a *Argument) Name() string {
	long := slices.IndexFunc(a.Names, func(name string) bool { return strings.HasPrefix(name, "--") })
	return a.Names[max(long, 0)]
}

// Form returns an argument as a synopsis shows it, such as "--format {json,csv}".
func (a *Argument) Form() string {
	name := a.Name()
	switch {
	case !strings.HasPrefix(name, "-"):
		return valuesForm(a, name)
	case a.Max == 0:
		return name
	}
	placeholder := strings.ToUpper(strings.ReplaceAll(strings.TrimLeft(name, "-"), "-", "_"))
	return name + " " + valuesForm(a, placeholder)
}

func valuesForm(a *Argument, fallback string) string {
	value := cmp.Or(a.Placeholder, listed(a.Choices), fallback)
	forms := slices.Repeat([]string{value}, min(a.Min, maxListed))
	switch {
	case a.Max == a.Min+1:
		forms = append(forms, "["+value+"]")
	case a.Max > a.Min || a.Min > maxListed:
		forms = append(forms, "["+value+" ...]")
	}
	return strings.Join(forms, " ")
}

// listed returns "{a,b}", or nothing if there are no names or too many.
func listed(names []string) string {
	if len(names) == 0 || len(names) > maxListed {
		return ""
	}
	return "{" + strings.Join(names, ",") + "}"
}
