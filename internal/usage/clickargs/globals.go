package clickargs

import (
	"maps"
	"slices"
	"strings"

	"skillsp/internal/python"
)

// global is a variable of the module.
type global struct {
	mentions []mention
	bindings int
	// source is the value that is assigned to it at the top level, or its definition.
	source python.Node
	// shared means that it is used in a way that can change a list or a dict.
	shared bool
	// reached means that code outside all definitions uses it.
	reached bool
}

// mention is a place where a global is named.
type mention struct {
	name   *python.Name
	parent python.Node
	top    python.Node // the statement at the top level
}

// readGlobals finds all mentions of the module's variables.
func (r *reader) readGlobals() {
	r.globals, r.stored = map[string]*global{}, storedIn(r.Module)
	for _, statement := range r.Body {
		r.mentionsIn(statement, nil, statement, nil)
		switch n := statement.(type) {
		case *python.Def:
			r.globals[n.Name.ID].source = n
		case *python.Class:
			r.globals[n.Name.ID].source = n
		case *python.Assign:
			if name, ok := n.Targets[0].(*python.Name); ok && len(n.Targets) == 1 {
				r.globals[name.ID].source = n.Value
			}
		}
	}
}

func storedIn(module *python.Module) map[python.Node]bool {
	stored := map[python.Node]bool{}
	python.Walk(module, func(node python.Node) bool {
		if assign, ok := node.(*python.Assign); ok {
			for _, target := range assign.Targets {
				stored[target] = true
			}
		}
		return true
	})
	return stored
}

// mentionsIn records the names in a node, except for the local variables of the outermost function around it.
func (r *reader) mentionsIn(node, parent, top python.Node, locals map[string]bool) {
	if name, ok := node.(*python.Name); ok && !locals[name.ID] {
		r.record(mention{name, parent, top})
	}
	inner, bodyStart := locals, 0
	if def, ok := node.(*python.Def); ok && locals == nil {
		inner, bodyStart = localsOf(def), def.Body[0].Span().Start
	}
	python.Walk(node, func(child python.Node) bool {
		_, isParam := node.(*python.Param)
		name, isName := child.(*python.Name)
		switch {
		case child == node:
			return true
		case isParam && isName && name.Bound:
		case child.Span().Start >= bodyStart:
			r.mentionsIn(child, node, top, inner)
		default:
			r.mentionsIn(child, node, top, locals)
		}
		return false
	})
}

// localsOf returns the variables that are surely local to a function.
func localsOf(def *python.Def) map[string]bool {
	locals, declared := map[string]bool{}, map[string]bool{}
	for _, param := range def.Params {
		locals[param.Name.ID] = true
	}
	python.WalkAll(def.Body, func(node python.Node) bool {
		if name, ok := node.(*python.Name); ok && name.Bound {
			locals[name.ID] = true
		}
		switch node.(type) {
		case *python.Def, *python.Class, *python.Lambda, *python.Comprehension:
			return false
		}
		return true
	})
	python.WalkAll(def.Body, func(node python.Node) bool {
		if other, ok := node.(*python.Other); ok && other.Kind == "global" {
			for _, name := range other.Children {
				declared[python.Dotted(name)] = true
			}
		}
		return true
	})
	maps.DeleteFunc(locals, func(name string, _ bool) bool { return declared[name] })
	return locals
}

func (r *reader) record(m mention) {
	g := r.globals[m.name.ID]
	if g == nil {
		g = &global{}
		r.globals[m.name.ID] = g
	}
	g.mentions = append(g.mentions, m)
	if m.name.Bound {
		g.bindings++
		return
	}
	g.shared = g.shared || !r.onlyReads(m)
	g.reached = g.reached || !isDefinition(m.top)
}

// onlyReads reports whether a mention of a list or a dict cannot change it.
func (r *reader) onlyReads(m mention) bool {
	switch n := m.parent.(type) {
	case *python.Binary:
		return n.Op != "and" && n.Op != "or"
	case *python.For, *python.FString, *python.Starred:
		return true
	case *python.Attribute:
		return slices.Contains([]string{"get", "items", "keys", "values"}, n.Name)
	case *python.Subscript:
		return !r.stored[n]
	case *python.Keyword:
		return slices.Contains([]string{"choices", "context_settings", "default", "help_option_names"}, n.Name)
	case *python.Call:
		method, isMethod := n.Func.(*python.Attribute)
		readers := []string{"click.Choice", "len", "list", "set", "sorted", "tuple"}
		return isMethod && method.Name == "join" || slices.Contains(readers, r.Resolve(n.Func))
	}
	return false
}

// source returns what gives a variable its only value, or nil.
func (r *reader) source(node python.Node) (source python.Node, shared bool) {
	name, ok := node.(*python.Name)
	if !ok {
		return nil, false
	}
	g := r.globals[name.ID]
	if g == nil || g.bindings != 1 || g.source == nil || r.expanded > maxExpanded {
		return nil, false
	}
	r.expanded += g.source.Span().End - g.source.Span().Start
	return g.source, g.shared
}

// value returns the expression that a constant stands for. It returns any other node as it is.
func (r *reader) value(node python.Node) python.Node {
	source, shared := r.source(node)
	switch n := source.(type) {
	case nil, *python.Def, *python.Class:
		return node
	case *python.List, *python.Set, *python.Dict:
	case *python.Call:
		name := r.Resolve(n.Func)
		shared = shared && !strings.HasPrefix(name, "click.") && !strings.HasPrefix(name, "typer.")
	default:
		shared = false
	}
	if shared {
		return node
	}
	return source
}

// definition returns the function or class that a node names, or nil.
func (r *reader) definition(node python.Node) python.Node {
	switch source, _ := r.source(node); source.(type) {
	case *python.Def, *python.Class:
		return source
	}
	return nil
}
