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

func (m *machine) addMethod(class value, name string, method value) {
	m.setMember(class, name, method)
	m.methods[name] = append(m.methods[name], method.functions...)
}

// expressions reads the items of a list or the arguments of a call.
func (r *pythonReader) expressions(nodes []python.Node) (values []value) {
	for _, node := range nodes {
		if starred, ok := node.(*python.Starred); ok {
			values = append(values, r.spread(r.expression(starred.Value))...)
		} else {
			values = append(values, r.expression(node))
		}
	}
	return values
}

// spread returns the items of a list. Of several lists, the first item may be that of any.
func (m *machine) spread(list value) []value {
	items := flattened([]value{list})
	m.spend(len(items) / 8)
	switch {
	case len(list.lists) == 0:
		return []value{opaque(list)}
	case len(items) > 0:
		items[0] = m.item(list, 0)
	}
	return items
}

func (r *pythonReader) expression(node python.Node) value {
	if node == nil {
		return nothing
	}
	if !r.enter() {
		return value{}
	}
	defer r.leave()
	if items, ok := python.Items(node); ok {
		return listOf(r.expressions(items)...)
	}
	switch n := node.(type) {
	case *python.String:
		return textOf(n.Value)
	case *python.Number:
		return textOf(n.Text)
	case *python.Constant:
		return value{none: n.Text == "None"}
	case *python.FString:
		return r.concat(r.expressions(n.Parts)...)
	case *python.Name:
		return r.variable(n.ID)
	case *python.Attribute:
		return r.attribute(r.expression(n.Value), n.Name)
	case *python.Subscript:
		owner := r.expression(n.Value)
		if key := r.expression(n.Index); !isSlice(n.Index) {
			return r.subscript(owner, key)
		}
		return opaque(owner)
	case *python.Call:
		return r.callExpression(n)
	case *python.Binary:
		return r.binary(n)
	case *python.Unary:
		if v := r.expression(n.Value); n.Op == "await" {
			return v
		}
	case *python.Conditional:
		r.expression(n.Test)
		return r.union(r.expression(n.Then), r.expression(n.Else))
	case *python.Dict:
		dict := newObject()
		for _, item := range n.Items {
			r.setMember(dict, r.expression(item.Key).only(), r.expression(item.Value))
		}
		return dict
	case *python.Walrus:
		v := r.expression(n.Value)
		r.set(n.Target.ID, v)
		return v
	case *python.Lambda:
		bindParameters := r.parameters(n.Params)
		return r.define(func(args arguments) {
			bindParameters(args)
			r.returned = r.expression(n.Body)
		})
	case *python.Comprehension:
		return r.comprehension(n)
	case *python.Other:
		return r.other(n)
	}
	return value{}
}

func isSlice(node python.Node) bool {
	other, ok := node.(*python.Other)
	return ok && other.Kind == "slice"
}

func (r *pythonReader) variable(name string) value {
	v, ok := r.lookup(name)
	switch {
	case ok:
		return v
	case name == "__file__":
		return r.ownPath()
	}
	return value{name: name}
}

// binary goes down a chain of operators without recursion, because it may be long.
func (r *pythonReader) binary(n *python.Binary) value {
	chain := []*python.Binary{n}
	for left, ok := n.Left.(*python.Binary); ok; left, ok = left.Left.(*python.Binary) {
		chain = append(chain, left)
	}
	v := r.expression(chain[len(chain)-1].Left)
	for _, link := range slices.Backward(chain) {
		v = r.operation(link.Op, v, r.expression(link.Right))
	}
	return v
}

func (r *pythonReader) operation(operator string, left, right value) value {
	switch operator {
	case "+":
		return r.sum(left, right)
	case "/":
		return r.joinedPath([]value{left, right}, true)
	case "%":
		return r.formatted(left, flattened([]value{right}))
	case "or":
		return r.union(left, right)
	case "and":
		return right
	}
	return opaque(left, right)
}

func (r *pythonReader) comprehension(n *python.Comprehension) value {
	outer := r.scope
	r.scope = newScope(outer)
	defer func() { r.scope = outer }()
	for _, clause := range n.Clauses {
		r.bind(clause.Target, r.element(r.expression(clause.Iter)))
		r.block(clause.Body)
	}
	r.expression(n.Key)
	item := r.expression(n.Value)
	if n.Key != nil || len(n.Clauses[0].Body) == 0 && len(item.texts) > 1 {
		return opaque(item)
	}
	list := listOf(item)
	list.origin = item.origin
	return list
}

func (r *pythonReader) other(n *python.Other) value {
	switch n.Kind {
	case "global", "nonlocal":
		if r.scope.shared == nil {
			r.scope.shared = map[string]bool{}
		}
		for _, name := range n.Children {
			r.scope.shared[python.Dotted(name)] = true
		}
	case "case":
		r.maybe(r.branch(n.Children))
	case "format":
		return opaque(r.expressions(n.Children)...)
	default:
		r.block(n.Children)
	}
	return value{}
}

func (r *pythonReader) callExpression(n *python.Call) value {
	attribute, isMethod := n.Func.(*python.Attribute)
	var callee value
	if isMethod {
		callee = r.expression(attribute.Value)
	} else {
		callee = r.expression(n.Func)
	}
	args := arguments{positional: r.expressions(n.Args)}
	if len(n.Keywords) > 0 {
		args.keywords = newObject()
	}
	for _, keyword := range n.Keywords {
		v := r.expression(keyword.Value)
		if keyword.Name == "" {
			r.setMember(args.keywords, unknown, value{})
		} else {
			r.setMember(args.keywords, keyword.Name, v)
		}
	}
	r.at(n.Span().Start)
	if isMethod && r.grow(python.Dotted(attribute.Value), attribute.Name, args) {
		return nothing
	}
	if isMethod {
		return r.method(callee, attribute.Name, args)
	}
	for _, module := range r.starImports {
		if result, ok := r.library(module+"."+callee.name, args); ok {
			return result
		}
	}
	return r.call(callee, args)
}
