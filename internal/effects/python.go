package effects

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/python"
)

type pythonReader struct {
	*machine
	starImports []string
}

func (r *pythonReader) source(src string) {
	module := python.Parse(src)
	if err := module.Error; err != nil && err.OverLimit {
		r.at(err.Span.Start)
		r.miss(message.New("it is too large or nested too deeply"))
	} else if err != nil {
		r.invalid(err.Span.Start)
	}
	r.block(module.Body)
}

func (r *pythonReader) block(body []python.Node) {
	for _, node := range body {
		r.statement(node)
	}
}

func (r *pythonReader) branch(body []python.Node) func() { return func() { r.block(body) } }

func (r *pythonReader) statement(node python.Node) {
	if !r.enter() {
		return
	}
	defer r.leave()
	switch n := node.(type) {
	case *python.Assign:
		r.assignment(n)
	case *python.Def:
		r.set(n.Name.ID, r.function(n, nothing))
	case *python.Class:
		r.class(n)
	case *python.Import:
		r.imports(n)
	case *python.Return:
		r.returned = r.union(r.returned, r.expression(n.Value))
	case *python.If:
		r.expression(n.Test)
		r.either(r.branch(n.Body), r.branch(n.Else))
	case *python.For:
		r.bind(n.Target, r.element(r.expression(n.Iter)))
		r.maybe(r.branch(n.Body))
		r.maybe(r.branch(n.Else))
	case *python.While:
		r.expression(n.Test)
		r.maybe(r.branch(n.Body))
		r.maybe(r.branch(n.Else))
	case *python.Try:
		branches := []func(){r.branch(slices.Concat(n.Body, n.Else))}
		for _, handler := range n.Handlers {
			branches = append(branches, r.branch(handler.Body))
		}
		r.either(branches...)
		r.block(n.Finally)
	case *python.With:
		before, _ := r.folder()
		for _, item := range n.Items {
			v := r.expression(item.Value)
			if v.name == "contextlib.chdir" {
				defer r.setFolder(before)
			}
			r.bind(item.Target, v)
		}
		r.block(n.Body)
	default:
		r.expression(node)
	}
}

func (r *pythonReader) assignment(n *python.Assign) {
	if n.Value == nil {
		return
	}
	v := r.expression(n.Value)
	for _, target := range n.Targets {
		if n.Op != "=" {
			v = r.operation(strings.TrimSuffix(n.Op, "="), r.expression(target), v)
		}
		r.bind(target, v)
	}
}

func (r *pythonReader) set(name string, v value) {
	if r.scope.shared[name] && r.scope.outer != nil {
		r.declare(r.scope.outer.owner(name), name, v)
	} else {
		r.declare(r.scope, name, v)
	}
}

func (r *pythonReader) bind(target python.Node, v value) {
	switch n := target.(type) {
	case *python.Name:
		r.set(n.ID, v)
	case *python.Attribute:
		r.setMember(r.expression(n.Value), n.Name, v)
	case *python.Subscript:
		r.setMember(r.expression(n.Value), r.expression(n.Index).only(), v)
	case *python.Starred:
		r.bind(n.Value, opaque(v))
	default:
		items, _ := python.Items(target)
		for i, item := range items {
			r.bind(item, r.item(v, i))
		}
	}
}

func (r *pythonReader) imports(n *python.Import) {
	for _, item := range n.Names {
		switch {
		case item.Bound == nil:
			r.starImports = distinct(r.starImports, []string{n.Module})
		case n.From:
			r.set(item.Bound.ID, r.libraryMember(strings.Repeat(".", n.Level)+n.Module, item.Name))
		case item.Alias:
			r.set(item.Bound.ID, value{name: item.Name})
		default:
			r.set(item.Bound.ID, value{name: item.Bound.ID})
		}
	}
}

// function defines a function, or a method of a class.
func (r *pythonReader) function(n *python.Def, class value) value {
	params := n.Params
	isStatic := false
	for _, decorator := range n.Decorators {
		r.expression(decorator)
		isStatic = isStatic || python.Dotted(decorator) == "staticmethod"
	}
	self := ""
	if !class.none && !isStatic && len(params) > 0 {
		self, params = params[0].Name.ID, params[1:]
	}
	bindParameters := r.parameters(params)
	return r.define(func(args arguments) {
		r.scope.variables[self] = class
		bindParameters(args)
		r.block(n.Body)
	})
}

// parameters reads the defaults, and returns a function that binds the arguments of a call.
func (r *pythonReader) parameters(params []*python.Param) func(arguments) {
	defaults := make([]value, len(params))
	for i, param := range params {
		if param.Default != nil {
			defaults[i] = r.expression(param.Default)
		}
	}
	return func(args arguments) {
		r.spend(len(params))
		for i, param := range params {
			var v value
			switch {
			case param.Stars == 1 && i < len(args.positional):
				v = listOf(args.positional[i:]...)
			case param.Stars == 2:
				v = args.keywords
			case param.KeywordOnly:
				v = r.parameter(args, len(args.positional), param.Name.ID, defaults[i])
			default:
				v = r.parameter(args, i, param.Name.ID, defaults[i])
			}
			r.scope.variables[param.Name.ID] = v
		}
	}
}

func (r *pythonReader) class(n *python.Class) {
	class := newObject()
	r.expressions(n.Decorators)
	whole := class
	for _, base := range r.expressions(n.Bases) {
		whole.objects = distinct(whole.objects, base.objects)
	}
	r.set(n.Name.ID, whole)
	for _, node := range n.Body {
		switch member := node.(type) {
		case *python.Def:
			r.addMethod(class, member.Name.ID, r.function(member, whole))
		case *python.Assign:
			v := r.expression(member.Value)
			r.setMember(class, python.Dotted(member.Targets[0]), v)
		default:
			r.statement(node)
		}
	}
}
