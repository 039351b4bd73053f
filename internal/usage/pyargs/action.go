package pyargs

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/usage"
)

const suppress = imported("argparse.SUPPRESS")

// action is the result of add_argument.
type action struct {
	origin
	argument usage.Argument // without what may still change
	group    *group
	dest     value
	choices  value
	convert  value // its type=
	builtIn  bool  // it is the help that argparse adds
	unknown  bool  // it is not known what it takes or does
}

func (a *action) isOption() bool { return strings.HasPrefix(a.argument.Names[0], "-") }

func (r *reader) addArgument(g *group, args arguments) value {
	r.definitions++
	p := g.parser
	a := &action{origin: origin{p, r.branch}, group: g, choices: args.keyword("choices", nil), convert: args.keyword("type", none{})}
	names := args.positional
	if len(names) == 0 {
		names = []value{args.keyword("dest", nil)}
	}
	for _, v := range names {
		name, ok := v.(string)
		if !ok || name == "" || name == "-" || name == "--" {
			p.open = true
			return a
		}
		a.argument.Names = append(a.argument.Names, name)
	}
	a.dest = args.keyword("dest", strings.ReplaceAll(strings.TrimLeft(a.argument.Name(), "-"), "-", "_"))
	a.unknown = !a.setValues(args) || args.unknown
	a.argument.Repeatable = a.unknown || slices.Contains([]value{"append", "append_const", "count", "extend"}, args.keyword("action", nil))
	a.argument.Span = args.span
	a.argument.Placeholder = shown(args.keyword("metavar", nil))
	a.argument.HasDefault = args.keyword("default", none{}) != none{}
	a.argument.Hidden = args.keyword("help", nil) == suppress
	a.argument.Help = helpText(args)
	a.argument.Required = args.keyword("required", false) == true
	if !a.isOption() {
		a.argument.Required = a.argument.Min > 0
		p.open = p.open || p.subcommands != nil // it comes after all words of the subcommand
	}
	r.step(len(a.argument.Help) / 64)
	p.actions = append(p.actions, a)
	return a
}

// setValues sets how many values the argument takes, and reports whether that and its effect are known.
func (a *action) setValues(args arguments) bool {
	argument := &a.argument
	kind := args.keyword("action", none{})
	switch kind {
	case "store_true", "store_false", "store_const", "append_const", "count":
		return a.isOption()
	case "help", "version":
		argument.Ends = true
		return a.isOption()
	case imported("argparse.BooleanOptionalAction"):
		for _, name := range argument.Names {
			if rest, isLong := strings.CutPrefix(name, "--"); isLong {
				argument.Names = append(argument.Names, "--no-"+rest)
			}
		}
		return a.isOption()
	}
	switch nargs := args.keyword("nargs", none{}); nargs {
	case none{}:
		argument.Min, argument.Max = 1, 1
	case "?":
		argument.Max = 1
	case "*":
		argument.Max = usage.Unlimited
	case "+":
		argument.Min, argument.Max = 1, usage.Unlimited
	default:
		count, ok := nargs.(int)
		if !ok || count < 0 || count > maxItems {
			argument.Max = usage.Unlimited
			return false
		}
		argument.Min, argument.Max = count, count
		argument.Greedy = a.isOption() // since Python 3.12.7
	}
	return kind == none{} || kind == "store" || kind == "append" || kind == "extend"
}

func helpText(args arguments) string {
	help := strings.TrimSpace(shown(args.keyword("help", nil)))
	if !strings.Contains(help, "%") {
		return help
	}
	fallback := shown(args.keyword("default", nil))
	if len(fallback) > maxItems {
		fallback = ""
	}
	fallback = cmp.Or(fallback, "…")
	return strings.NewReplacer("%%", "%", "%(default)s", fallback, "%(default)d", fallback).Replace(help)
}

// describe returns the argument as it is now in a parser, which may have inherited it.
func (a *action) describe(in *parser) *usage.Argument {
	argument := a.argument
	argument.Required = argument.Required && a.isCertain(in)
	argument.HasDefault = argument.HasDefault || in.allDefaults || slices.Contains(in.defaults, a.dest)
	choices, ok := a.choices.(*list)
	if !ok {
		return &argument
	}
	argument.Numeric = a.convert == imported("int") || a.convert == imported("float")
	unchanged := a.convert == none{} || a.convert == imported("str")
	argument.OpenChoices = choices.partial || !argument.Numeric && !unchanged
	for _, choice := range choices.items {
		if !is[string](choice) && !is[int](choice) && !is[fraction](choice) {
			argument.OpenChoices = true
			continue
		}
		argument.Choices = append(argument.Choices, shown(choice))
	}
	return &argument
}
