package clickargs

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/python"
	"skillsp/internal/usage"
)

// typerApp reads a call of typer.Typer.
func (r *reader) typerApp(call *python.Call) *command {
	app := &command{isApp: true, isGroup: true}
	app.Span, app.NeedsSubcommand = call.Span(), true
	args := r.arguments(call)
	if name := args.name(); name != "" {
		app.Names = []string{name}
	}
	app.noCompletion = !args.flag("add_completion", true)
	args.ignore("pretty_exceptions_enable", "pretty_exceptions_short", "pretty_exceptions_show_locals")
	r.settings(app, args)
	return app
}

// typerFunction reads a function that is a command or the callback of an application. The decorators of typer return
// the function itself, so only those below can change it.
func (r *reader) typerFunction(def *python.Def) {
	isWrapped := false
	for _, decorator := range slices.Backward(def.Decorators) {
		app, method := r.method(decorator)
		call, isCall := decorator.(*python.Call)
		switch {
		case app == nil || !app.isApp || !isCall:
			isWrapped = true
		case method == "command":
			r.understand(call)
			c, args := &command{}, r.arguments(call, "name")
			name := args.name()
			app.Open = app.Open || !args.readable || name == "" && isWrapped
			app.members = append(app.members, member{command: c, names: []string{cmp.Or(name, dashed(def.Name.ID))}})
			r.signature(c, def)
			r.settings(c, args)
			c.Open = c.Open || isWrapped
		case method == "callback":
			r.understand(call)
			r.signature(app, def)
			r.settings(app, r.arguments(call))
			app.Open = app.Open || isWrapped || app.hasCallback
			app.hasCallback = true
		}
	}
}

// typerRun returns the application that a call of typer.run makes.
func (r *reader) typerRun(call *python.Call) *command {
	c := &command{}
	if def, ok := r.definition(r.arguments(call, "function").take("function")).(*python.Def); ok && def.Decorators == nil {
		r.signature(c, def)
	} else {
		c.Open = true
	}
	return &command{isApp: true, members: []member{{command: c}}}
}

// asProgram returns the command that runs when c is called. An application with just one command is that command.
func (c *command) asProgram() *command {
	program := *c
	if c.isApp && len(c.members) == 1 && !c.members[0].isApp && !c.hasCallback {
		program = *c.members[0].command
		program.Open = program.Open || c.Open
		program.helpNames = slices.Concat(program.helpNames, c.helpNames)
	}
	program.Names = nil
	if c.isApp && !c.noCompletion {
		for _, name := range []string{"--install-completion", "--show-completion"} {
			completion := &usage.Argument{Names: []string{name}, Ends: true, Hidden: true, Span: program.Span}
			program.Options = append(slices.Clip(program.Options), completion)
		}
	}
	return &program
}

// signature gives a command the parameters of a function.
func (r *reader) signature(c *command, def *python.Def) {
	c.Span, c.Help = def.Name.Span(), cmp.Or(c.Help, cleanHelp(python.Docstring(def.Body)))
	var parameters []parameter
	for _, param := range def.Params {
		if name := r.Resolve(param.Annotation); name == "typer.Context" || name == "click.Context" {
			continue
		}
		p, known := r.typerParameter(param)
		c.Open = c.Open || !known || p.Names == nil || param.Stars > 0
		if p.Names != nil {
			parameters = append(parameters, p)
		}
	}
	c.add(parameters)
}

func (r *reader) typerParameter(param *python.Param) (p parameter, known bool) {
	annotation, args, isOption := r.typerDeclaration(param)
	if constant, ok := r.value(args.byName["default"]).(*python.Constant); ok && constant.Text == "..." {
		args.ignore("default")
	}
	kind := r.typerType(annotation, args)
	required := !args.hasFallback()
	if isOption {
		p = typerOption(param.Name.ID, args, kind)
		p.Required = required && p.Min > 0
	} else {
		p.Argument = &usage.Argument{Names: []string{param.Name.ID}}
		if kind.isList {
			kind.count = -1
		}
		p.setCount(kind.count, required)
	}
	p.variable, p.Span = param.Name.ID, param.Span()
	setChoices(p.Argument, kind.choices, !args.flag("case_sensitive", true))
	r.common(p, args)
	args.ignore(
		"allow_dash", "atomic", "clamp", "dir_okay", "encoding", "errors", "exists", "file_okay", "formats", "lazy", "max",
		"min", "mode", "path_type", "readable", "resolve_path", "writable",
	)
	return p, args.known()
}

// typerDeclaration returns the type of a parameter, and the arguments of its typer.Option or typer.Argument, among which
// it puts the default.
func (r *reader) typerDeclaration(param *python.Param) (annotation python.Node, args *arguments, isOption bool) {
	annotation = r.value(param.Annotation)
	var info *python.Call
	if generic, items := r.generic(annotation); generic == "Annotated" {
		annotation = items[0]
		if len(items) == 2 {
			info = r.callOf(items[1], "typer.Option", "typer.Argument")
		}
		args = r.arguments(cmp.Or(info, &python.Call{}))
		args.require(info != nil && !args.has("default"))
	} else if info = r.callOf(param.Default, "typer.Option", "typer.Argument"); info != nil {
		return annotation, r.arguments(info, "default"), r.Resolve(info.Func) == "typer.Option"
	} else {
		args = r.arguments(&python.Call{})
		args.require(param.Default == nil || r.isPlainValue(param.Default))
	}
	if param.Default != nil {
		args.byName["default"] = param.Default
	}
	if info == nil {
		return annotation, args, param.Default != nil
	}
	return annotation, args, r.Resolve(info.Func) == "typer.Option"
}

// isPlainValue reports whether a default is surely not a typer.Option or typer.Argument that was made elsewhere.
func (r *reader) isPlainValue(node python.Node) bool {
	switch n := r.value(node).(type) {
	case *python.Constant:
		return n.Text != "..."
	case *python.String, *python.FString, *python.Number, *python.Unary, *python.List, *python.Tuple:
		return true
	case *python.Binary:
		return n.Op != "and" && n.Op != "or"
	case *python.Attribute:
		return r.enum(n.Value) != nil
	case *python.Call:
		first, _, _ := strings.Cut(r.Resolve(n.Func), ".")
		return slices.Contains([]string{"datetime", "float", "int", "os", "pathlib", "str"}, first)
	}
	return false
}

func typerOption(variable string, args *arguments, kind valueType) parameter {
	declarations := args.remainingTexts()
	p, isSwitch := option(declarations)
	if declarations == nil {
		// Later versions keep the case of the variable, or take it from a metavar that differs only in case.
		for _, spelling := range []string{variable, strings.ToLower(variable), args.peekText("metavar")} {
			name := "--" + strings.ReplaceAll(spelling, "_", "-")
			if dashed(spelling) != dashed(variable) || slices.Contains(p.Names, name) {
				continue
			}
			p.Names = append(p.Names, name)
			if kind.isBool {
				p.Names = append(p.Names, "--no"+name[1:])
			}
		}
	}
	args.require((kind.isBool || !isSwitch) && args.flag("prompt_required", true))
	p.Repeatable = kind.isList || args.has("count")
	if !args.flag("count", false) && !kind.isBool {
		p.Min, p.Max = kind.count, kind.count
	}
	return p
}

// valueType is what typer makes of an annotation.
type valueType struct {
	count          int
	isBool, isList bool
	choices        []string
}

func (r *reader) typerType(annotation python.Node, args *arguments) valueType {
	kind := valueType{count: 1}
	annotation = r.withoutNone(annotation)
	switch generic, items := r.generic(annotation); generic {
	case "list", "List":
		kind.isList, annotation = true, r.value(items[0])
	case "tuple", "Tuple":
		kind.count = len(items)
		args.require(!slices.ContainsFunc(items, func(item python.Node) bool { return python.Dotted(item) == "" }))
		return kind
	}
	generic, items := r.generic(annotation)
	class := r.enum(annotation)
	switch name := r.Resolve(annotation); {
	case generic == "Literal":
		kind.choices = r.allTexts(items)
	case class != nil:
		kind.choices = r.enumValues(class)
	case name == "bool":
		kind.isBool = true
	case annotation == nil, strings.HasPrefix(name, "typer.File"):
	default:
		args.require(slices.Contains([]string{"str", "int", "float", "pathlib.Path", "datetime.datetime", "uuid.UUID"}, name))
	}
	return kind
}

// generic returns the parts of a type such as `Optional[str]`. The name is without the module typing.
func (r *reader) generic(node python.Node) (name string, items []python.Node) {
	subscript, ok := node.(*python.Subscript)
	if !ok {
		return "", nil
	}
	items = []python.Node{subscript.Index}
	if tuple, ok := subscript.Index.(*python.Tuple); ok && len(tuple.Items) > 0 {
		items = tuple.Items
	}
	name = strings.TrimPrefix(r.Resolve(subscript.Value), "typing.")
	return strings.TrimPrefix(name, "typing_extensions."), items
}

// withoutNone returns the type that an optional type allows beside None.
func (r *reader) withoutNone(node python.Node) python.Node {
	node = r.value(node)
	generic, items := r.generic(node)
	if union, ok := node.(*python.Binary); ok && union.Op == "|" {
		generic, items = "Union", []python.Node{union.Left, union.Right}
	}
	items = slices.DeleteFunc(slices.Clone(items), isNone)
	if (generic == "Optional" || generic == "Union") && len(items) == 1 {
		return r.value(items[0])
	}
	return node
}

// enum returns the enumeration that a node names, or nil.
func (r *reader) enum(node python.Node) *python.Class {
	class, ok := r.definition(node).(*python.Class)
	isEnum := func(base python.Node) bool { return strings.HasPrefix(r.Resolve(base), "enum.") }
	if !ok || !slices.ContainsFunc(class.Bases, isEnum) {
		return nil
	}
	return class
}

// enumValues returns nil unless the class has nothing but members that are strings, and a docstring.
func (r *reader) enumValues(class *python.Class) []string {
	isForeign := func(base python.Node) bool {
		return r.Resolve(base) != "str" && !strings.HasPrefix(r.Resolve(base), "enum.")
	}
	if slices.ContainsFunc(class.Bases, isForeign) || class.Keywords != nil {
		return nil
	}
	var values []python.Node
	for _, statement := range class.Body {
		switch n := statement.(type) {
		case *python.String:
		case *python.Assign:
			values = append(values, n.Value)
		default:
			return nil
		}
	}
	return r.allTexts(values)
}
