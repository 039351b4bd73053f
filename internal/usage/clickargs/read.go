// Package clickargs reads the command line that a Python script declares with click 7 or 8, or with typer. It follows
// the statements at the top level of one module. What it does not understand makes a command Open.
package clickargs

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/python"
	"skillsp/internal/usage"
)

// Limits on what a short script can expand to, as it may use one group or one constant many times.
const (
	maxCommands = 1000
	maxNesting  = 10
	maxExpanded = 4 << 20
)

// Read returns the program of a script, or nil if it has no command of click or typer.
func Read(module *python.Module) *usage.Command {
	if module.Error != nil || !imports(module, "click", "typer") {
		return nil
	}
	r := &reader{Module: module, commands: map[string]*command{}, replaced: map[string][]*command{}, understood: map[python.Node]bool{}}
	r.readGlobals()
	for _, statement := range module.Body {
		r.statement(statement)
	}
	programs := r.programs()
	if len(programs) == 0 && len(r.commands) == 0 {
		return nil
	}
	if len(programs) != 1 {
		return &usage.Command{Dialect: usage.Click, Open: true}
	}
	r.openEscaped()
	program := r.build(programs[0].asProgram(), nil, 0)
	program.Open = program.Open || r.expanded > maxExpanded || r.changesParsing()
	return program
}

func imports(module *python.Module, packages ...string) bool {
	isOne := func(name string) bool {
		first, _, _ := strings.Cut(name, ".")
		return slices.Contains(packages, first)
	}
	for _, statement := range module.Imports {
		if statement.From && statement.Level == 0 && isOne(statement.Module) {
			return true
		}
		if !statement.From && slices.ContainsFunc(statement.Names, func(item python.Imported) bool { return isOne(item.Name) }) {
			return true
		}
	}
	return false
}

type reader struct {
	*python.Module
	globals    map[string]*global
	commands   map[string]*command   // by their variables
	replaced   map[string][]*command // those that had the variable before
	understood map[python.Node]bool  // the uses of those variables whose effect is known
	stored     map[python.Node]bool  // the attributes and items that are assigned
	built      int
	expanded   int // the bytes of source that variables have been replaced with
}

// command is a command or group of click, or an application or command of typer, while it is being read.
type command struct {
	usage.Command
	members   []member
	helpNames []string // from its context settings
	isGroup   bool

	isApp        bool // of typer
	hasCallback  bool
	noCompletion bool
}

// member is a subcommand under the names that its group gives it.
type member struct {
	*command
	names []string
	help  string
}

func (r *reader) statement(statement python.Node) {
	switch n := statement.(type) {
	case *python.Def:
		r.function(n)
	case *python.Assign:
		name, isName := n.Targets[0].(*python.Name)
		call := r.callOf(n.Value, "typer.Typer")
		if isName && len(n.Targets) == 1 && call != nil {
			r.define(name, r.typerApp(call))
		}
	case *python.Call:
		if group, method := r.method(n); method == "add_command" && group.isGroup || method == "add_typer" {
			r.understand(n)
			r.addMember(group, n)
		}
	}
}

func (r *reader) define(name *python.Name, c *command) {
	r.understood[name] = true
	if earlier := r.commands[name.ID]; earlier != nil {
		// Two groups often have a command of the same name. Any other use of the variable may mean either.
		r.replaced[name.ID] = append(r.replaced[name.ID], earlier)
	}
	r.commands[name.ID] = c
}

func (r *reader) function(def *python.Def) {
	for _, decorator := range def.Decorators {
		if owner, _ := r.method(decorator); owner != nil && owner.isApp {
			r.typerFunction(def)
			return
		}
	}
	r.clickFunction(def)
}

// commandOf returns the command that a node is the variable of, or nil.
func (r *reader) commandOf(node python.Node) *command {
	if name, ok := node.(*python.Name); ok {
		return r.commands[name.ID]
	}
	return nil
}

// method returns the parts of `command.method` or of a call of it.
func (r *reader) method(node python.Node) (owner *command, method string) {
	attribute, ok := asCall(node).Func.(*python.Attribute)
	if !ok || r.commandOf(attribute.Value) == nil {
		return nil, ""
	}
	return r.commandOf(attribute.Value), attribute.Name
}

// understand notes that the effect of a method on its command is known.
func (r *reader) understand(node python.Node) {
	if attribute, ok := asCall(node).Func.(*python.Attribute); ok {
		r.understood[attribute.Value] = true
	}
}

// asCall returns a call as it is, and any other node as a call without arguments.
func asCall(node python.Node) *python.Call {
	if call, ok := node.(*python.Call); ok {
		return call
	}
	return &python.Call{Func: node}
}

// addMember reads a call of add_command or add_typer.
func (r *reader) addMember(group *command, call *python.Call) {
	args := r.arguments(call, "cmd", "name")
	variable := args.take("cmd")
	sub := r.commandOf(variable)
	if sub == nil || sub.isApp != group.isApp {
		group.Open = true
		return
	}
	r.understood[variable] = true
	added := member{command: sub, names: sub.Names, help: args.help("help")}
	if name := args.name(); name != "" {
		added.names = []string{name}
	}
	sub.HelpWhenBare = args.maybe("no_args_is_help") || sub.HelpWhenBare
	args.ignore(cosmetic...)
	// The versions of typer differ in what they do with an application that has no name.
	group.Open = group.Open || !args.known() || added.names == nil
	if added.names != nil {
		group.members = append(group.members, added)
	}
}

// cosmetic are the keywords of a command that only affect its help.
var cosmetic = []string{
	"deprecated", "epilog", "hidden", "options_metavar", "rich_help_panel", "rich_markup_mode", "short_help",
	"subcommand_metavar", "suggest_commands", "add_help_option",
}

// settings reads the keywords that all commands and groups have.
func (r *reader) settings(c *command, args *arguments) {
	c.Help = cmp.Or(args.help("help"), c.Help, args.help("short_help"))
	c.HelpWhenBare = args.maybe("no_args_is_help") || c.HelpWhenBare
	if args.maybe("invoke_without_command") {
		c.NeedsSubcommand = false
	}
	if node := args.take("context_settings"); node != nil {
		context := r.dictionary(node)
		c.helpNames = append(c.helpNames, context.texts("help_option_names")...)
		context.ignore("color", "max_content_width", "obj", "show_default", "terminal_width")
		c.Open = c.Open || !context.known()
	}
	args.ignore(cosmetic...)
	c.Open = c.Open || !args.known()
}

// build returns the description of a command and all below it.
func (r *reader) build(c *command, helpNames []string, depth int) *usage.Command {
	built := c.Command
	built.Dialect = usage.Click
	r.built++
	if r.built > maxCommands || depth > maxNesting {
		built.Open = true
		return &built
	}
	helpNames = slices.Concat(helpNames, c.helpNames)
	var names, subNames []string
	for _, option := range built.Options {
		names = append(names, option.Names...)
	}
	help := &usage.Argument{Ends: true, Help: "Show this message and exit.", Span: c.Span}
	for _, name := range append([]string{"--help"}, helpNames...) {
		if !slices.Contains(names, name) && !slices.Contains(help.Names, name) {
			help.Names = append(help.Names, name)
		}
	}
	if help.Names != nil {
		built.Options = append(slices.Clip(built.Options), help)
	}
	for _, m := range c.members[:min(len(c.members), maxCommands-r.built+1)] {
		sub := r.build(m.command, helpNames, depth+1)
		sub.Names, sub.Help = m.names, cmp.Or(m.help, sub.Help)
		built.Subcommands = append(built.Subcommands, sub)
		subNames = append(subNames, m.names...)
	}
	names = append(names, help.Names...)
	hasOtherPrefix := slices.ContainsFunc(names, func(name string) bool { return len(name) < 2 || name[0] != '-' })
	// A group without subcommands probably gets them elsewhere.
	isEmptyGroup := c.isGroup && len(c.members) == 0 && c.NeedsSubcommand
	built.Open = built.Open || hasOtherPrefix || isEmptyGroup || repeats(names) || repeats(subNames) || r.built > maxCommands
	return &built
}

func repeats(names []string) bool {
	slices.Sort(names)
	return len(slices.Compact(names)) < len(names)
}

// dashed returns the name of a command or an option that comes from a name in the code.
func dashed(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }
