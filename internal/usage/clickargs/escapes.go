package clickargs

import (
	"slices"
	"strings"

	"skillsp/internal/python"
)

// programs returns the commands that the script calls.
func (r *reader) programs() (programs []*command) {
	add := func(c *command) {
		if !slices.Contains(programs, c) {
			programs = append(programs, c)
		}
	}
	for name, c := range r.commands {
		for _, m := range r.globals[name].mentions {
			call, ok := m.parent.(*python.Call)
			if !ok || call.Func != m.name || !r.isReached(m.top) {
				continue
			}
			args := r.arguments(call)
			args.ignore("obj", "prog_name")
			r.understood[m.name] = args.known() && r.replaced[name] == nil
			add(c)
		}
	}
	for _, statement := range r.Body {
		python.Walk(statement, func(node python.Node) bool {
			if call, ok := node.(*python.Call); ok && r.Resolve(call.Func) == "typer.run" && len(programs) < 2 {
				app := r.typerRun(call)
				app.Open = !r.isReached(statement)
				add(app)
			}
			return true
		})
	}
	return programs
}

// isReached reports whether a top-level statement runs with the script: it is not a definition, or code outside all
// definitions calls it.
func (r *reader) isReached(statement python.Node) bool {
	def, ok := statement.(*python.Def)
	if !ok {
		return !isDefinition(statement)
	}
	return r.globals[def.Name.ID].reached
}

func isDefinition(statement python.Node) bool {
	switch statement.(type) {
	case *python.Def, *python.Class:
		return true
	}
	return false
}

// openEscaped opens the commands that other code may change.
func (r *reader) openEscaped() {
	for name, c := range r.commands {
		for _, m := range r.globals[name].mentions {
			call, _ := m.parent.(*python.Call)
			if r.understood[m.name] || call != nil && invokes(call) {
				continue
			}
			c.Open = true
			for _, earlier := range r.replaced[name] {
				earlier.Open = true
			}
			break
		}
	}
}

// invokes reports whether a call runs a command through the context.
func invokes(call *python.Call) bool {
	method, ok := call.Func.(*python.Attribute)
	return ok && (method.Name == "invoke" || method.Name == "forward")
}

// changesParsing reports whether the script may get at its commands or its arguments in a way that is not followed.
func (r *reader) changesParsing() bool {
	changes := imports(r.Module, "argparse", "docopt", "fire", "getopt", "optparse")
	python.Walk(r.Module, func(node python.Node) bool {
		switch n := node.(type) {
		case *python.Import:
			changes = changes || n.Names[0].Name == "*"
		case *python.FString:
			return false // scripts often log their arguments
		case *python.Subscript:
			if r.Resolve(n.Value) == "sys.argv" && n.Index.Span().In(r.Source) == "0" {
				return false
			}
		case *python.Name:
			changes = changes || n.ID == "globals" || r.Resolve(n) == "sys.argv"
		case *python.Attribute:
			changes = changes || r.changesByAttribute(n)
		}
		return !changes
	})
	return changes
}

func (r *reader) changesByAttribute(attribute *python.Attribute) bool {
	switch attribute.Name {
	case "resilient_parsing":
		return r.stored[attribute]
	case "argv", "allow_extra_args", "auto_envvar_prefix", "default_map", "help_option_names", "ignore_unknown_options",
		"token_normalize_func":
		return true
	case "add_command":
		return r.commandOf(attribute.Value) == nil
	}
	if !r.stored[attribute] {
		return false
	}
	name := r.Resolve(attribute)
	isLibrary := strings.HasPrefix(name, "click.") || strings.HasPrefix(name, "typer.")
	return isLibrary || r.commandOf(attribute.Value) != nil
}
