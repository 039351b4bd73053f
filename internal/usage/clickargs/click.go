package clickargs

import (
	"slices"
	"strings"

	"skillsp/internal/python"
	"skillsp/internal/usage"
)

// parameter is an option or a positional argument.
type parameter struct {
	*usage.Argument
	variable string // that gets its value
	isOption bool
}

// clickFunction reads a function that may be a command of click.
func (r *reader) clickFunction(def *python.Def) {
	at := slices.IndexFunc(def.Decorators, func(decorator python.Node) bool { return r.maker(decorator) != "" })
	if at < 0 {
		return
	}
	c := &command{isGroup: r.maker(def.Decorators[at]) == "group"}
	c.Span, c.Help = def.Name.Span(), cleanHelp(python.Docstring(def.Body))
	c.NeedsSubcommand, c.HelpWhenBare = c.isGroup, c.isGroup
	var parameters []parameter
	hasForeign := false
	for i, decorator := range def.Decorators {
		if i == at {
			continue
		}
		p, isClick := r.clickDecorator(c, asCall(r.value(decorator)))
		hasForeign = hasForeign || !isClick
		if p.Argument != nil {
			parameters = append(parameters, p)
			c.Open = c.Open || i < at && !p.isOption // above the command, arguments are added in reverse
		}
	}
	c.add(parameters)
	c.Open = c.Open || hasForeign

	args := r.arguments(asCall(def.Decorators[at]), "name")
	name := args.name()
	c.Names = []string{name}
	if name == "" {
		c.Names = namesOf(def.Name.ID)
	}
	mayBeRenamed := !args.readable || name == "" && hasForeign || args.has("cls")
	r.settings(c, args)
	if group, _ := r.method(def.Decorators[at]); group != nil {
		r.understand(def.Decorators[at])
		group.members = append(group.members, member{command: c, names: c.Names})
		group.Open = group.Open || mayBeRenamed
	} else if mayBeRenamed {
		c.Names = nil
	}
	r.define(def.Name, c)
}

// maker returns "command" or "group" for a decorator that makes one, and otherwise "".
func (r *reader) maker(decorator python.Node) string {
	name, isClick := strings.CutPrefix(r.Resolve(asCall(decorator).Func), "click.")
	if group, method := r.method(decorator); group != nil {
		name, isClick = method, group.isGroup
	}
	if isClick && (name == "command" || name == "group") {
		return name
	}
	return ""
}

// namesOf returns the names that the versions of click derive from a function's. Since 8.2, it drops a suffix.
func namesOf(function string) []string {
	name := dashed(function)
	for _, suffix := range []string{"-command", "-cmd", "-group", "-grp"} {
		if short, ok := strings.CutSuffix(name, suffix); ok {
			return []string{short, name}
		}
	}
	return []string{name}
}

// add gives a command its parameters. Those that share a variable stand in for each other.
func (c *command) add(parameters []parameter) {
	count := map[string]int{}
	for _, p := range parameters {
		count[p.variable]++
	}
	for _, p := range parameters {
		if count[p.variable] > 1 {
			p.Required, p.OpenChoices = false, true
		}
		if p.isOption {
			c.Options = append(c.Options, p.Argument)
		} else {
			c.Positionals = append(c.Positionals, p.Argument)
		}
	}
}

// clickDecorator returns the parameter that a decorator adds, if any, and whether the decorator is one of click's.
func (r *reader) clickDecorator(c *command, call *python.Call) (p parameter, isClick bool) {
	var args *arguments
	switch r.Resolve(call.Func) {
	case "click.pass_context", "click.pass_obj":
		return p, true
	case "click.argument":
		args = r.arguments(call)
		p = r.clickArgument(args)
	case "click.option":
		args = r.arguments(call)
		p = r.clickOption(args, "")
	case "click.password_option":
		args = r.arguments(call)
		p = r.clickOption(args, "--password")
		p.Required = false
	case "click.confirmation_option":
		args = r.arguments(call)
		p = r.clickOption(args, "--yes")
		p.Min, p.Max, p.Required = 0, 0, false
	case "click.help_option":
		args = r.arguments(call)
		p = r.clickOption(args, "--help")
		p.Min, p.Max, p.Ends = 0, 0, true
	case "click.version_option":
		args = r.arguments(call, "version")
		args.ignore("version", "package_name", "prog_name", "message")
		p = r.clickOption(args, "--version")
		p.Min, p.Max, p.Ends = 0, 0, true
	default:
		return p, false
	}
	p.Span = call.Span()
	c.Open = c.Open || !args.known() || p.Names == nil
	if p.Names == nil {
		p.Argument = nil
	}
	return p, true
}

func (r *reader) clickOption(args *arguments, fallback string) parameter {
	declarations := args.remainingTexts()
	if declarations == nil && fallback != "" {
		declarations = []string{fallback}
	}
	p, isSwitch := option(declarations)
	p.Min = r.clickValues(p.Argument, args)
	p.Repeatable = args.has("count") || args.has("multiple")
	// With is_flag=False or prompt_required=False, the value may be left out.
	isFlag := args.has("is_flag") || args.has("flag_value")
	args.require(args.flag("is_flag", true) && args.flag("prompt_required", true) && p.Min > 0)
	if args.flag("count", false) || isFlag || isSwitch {
		p.Min, p.Choices = 0, nil
	}
	p.Max = p.Min
	p.Required = args.surely("required") && p.Min > 0 && !args.hasFallback()
	args.ignore("flag_value", "multiple", "required")
	r.common(p, args)
	return p
}

// option returns an option with the names in its declarations, and whether it is a switch such as --a/--no-a.
func option(declarations []string) (p parameter, isSwitch bool) {
	p = parameter{Argument: &usage.Argument{Greedy: true}, isOption: true}
	for _, declaration := range declarations {
		if !strings.ContainsAny(declaration, "-+/") {
			p.variable = declaration
			continue
		}
		on, off, _ := strings.Cut(declaration, "/")
		on, off = strings.TrimSpace(on), strings.TrimSpace(off)
		isSwitch = isSwitch || off != ""
		if strings.HasPrefix(declaration, "/") {
			on = declaration // a prefix as on Windows
		}
		p.Names = append(p.Names, on, off)
	}
	p.Names = slices.DeleteFunc(p.Names, func(name string) bool { return name == "" })
	if p.variable == "" && p.Names != nil {
		p.variable = strings.TrimLeft(p.Name(), "-")
	}
	p.variable = dashed(p.variable)
	return p, isSwitch
}

func (r *reader) clickArgument(args *arguments) parameter {
	p := parameter{Argument: &usage.Argument{}}
	if names := args.remainingTexts(); len(names) == 1 && names[0] != "" {
		p.Names, p.variable = names, dashed(names[0])
	}
	count := r.clickValues(p.Argument, args)
	required := args.surely("required") || !args.has("required") && count > 0
	p.setCount(count, required && !args.hasFallback())
	args.ignore("required")
	r.common(p, args)
	return p
}

// setCount sets how many values a positional argument takes. A negative count is any number.
func (p parameter) setCount(count int, required bool) {
	p.Min, p.Max, p.Required = count, count, required
	if count < 0 {
		p.Min, p.Max = 1, usage.Unlimited
	}
	if !required {
		p.Min = 0
	}
}

// clickValues reads the type of a parameter, and returns how many values it takes.
func (r *reader) clickValues(argument *usage.Argument, args *arguments) int {
	count := 1
	if args.has("type") {
		count = r.clickType(argument, args, r.value(args.take("type")))
	} else if items, _ := python.Items(r.value(args.byName["default"])); len(items) > 0 {
		_, isNested := python.Items(r.value(items[0])) // then it implies a tuple's type
		args.require(!isNested)
	}
	return args.integer("nargs", count)
}

func (r *reader) clickType(argument *usage.Argument, args *arguments, node python.Node) (count int) {
	if call := r.callOf(node, "click.Tuple"); call != nil && len(call.Args) == 1 {
		node = call.Args[0]
	}
	if items, ok := python.Items(node); ok {
		args.require(!slices.ContainsFunc(items, isStarred))
		return len(items)
	}
	switch name := r.Resolve(asCall(node).Func); name {
	case "click.Choice":
		choice := r.arguments(asCall(node), "choices", "case_sensitive")
		setChoices(argument, choice.texts("choices"), !choice.flag("case_sensitive", true))
		argument.OpenChoices = argument.OpenChoices || !choice.known()
	case "str", "int", "float", "bool", "pathlib.Path", "json.loads":
	default:
		// Any other type may take several values.
		_, isFunction := r.definition(node).(*python.Def)
		args.require(isFunction || strings.HasPrefix(name, "click.") && !strings.HasSuffix(name, "Tuple"))
	}
	return 1
}

func setChoices(argument *usage.Argument, choices []string, caseless bool) {
	argument.Choices, argument.Caseless = choices, caseless
	// Python folds some letters to several, such as "ß" to "ss".
	argument.OpenChoices = caseless && strings.ContainsFunc(strings.Join(choices, ""), func(r rune) bool { return r > '~' })
}

// common reads the keywords that the parameters of click and typer share.
func (r *reader) common(p parameter, args *arguments) {
	p.Help = args.help("help")
	p.Placeholder = args.help("metavar")
	p.Hidden = args.surely("hidden")
	isEager := args.maybe("is_eager")
	if callback := args.take("callback"); callback != nil {
		isFlag := p.isOption && p.Max == 0
		p.Ends = isFlag || r.mayExit(callback)
		// An eager one often loads defaults from a file.
		args.require(isFlag || !isEager && (p.isOption || !p.Ends))
	}
	args.ignore(
		"allow_from_autoenv", "autocompletion", "confirmation_prompt", "default", "default_factory", "deprecated", "envvar",
		"expose_value", "hidden", "hide_input", "prompt", "rich_help_panel", "shell_complete", "show_choices",
		"show_default", "show_envvar",
	)
}

// mayExit reports whether a callback may end the program, judging by the names in it.
func (r *reader) mayExit(callback python.Node) bool {
	body := r.definition(callback)
	if lambda, ok := callback.(*python.Lambda); ok {
		body = lambda
	}
	return body == nil || strings.Contains(strings.ToLower(body.Span().In(r.Source)), "exit")
}
