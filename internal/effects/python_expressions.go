package effects

import (
	"slices"

	"skillsp/internal/python"
)

// This file finds the values of Python's expressions.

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
