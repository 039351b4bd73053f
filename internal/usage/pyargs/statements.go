package pyargs

import (
	"slices"
	"strings"

	"skillsp/internal/python"
)

// flow is the set of ways in which code may be left. It is empty if the path ends there.
type flow int

const (
	goesOn flow = 1 << iota
	returns
	breaks
	continues
)

func (r *reader) block(body []python.Node) flow {
	return r.sequence(0, len(body), func(i int) flow { return r.statement(body[i]) })
}

// sequence follows steps in order. What comes after a step that may leave the sequence is a branch.
func (r *reader) sequence(from, to int, follow func(int) flow) flow {
	r.depth++
	defer func() { r.depth-- }()
	for i := from; i < to && r.step(1); i++ {
		result := follow(i)
		switch {
		case r.stopped || result == 0:
			r.stopped = true
			return 0
		case result&goesOn == 0:
			return result
		case result != goesOn:
			return result&^goesOn | r.maybe(func() flow { return r.sequence(i+1, to, follow) })
		}
	}
	return goesOn
}

func (r *reader) maybeBlock(body []python.Node) flow {
	return r.maybe(func() flow { return r.block(body) })
}

func (r *reader) statement(node python.Node) flow {
	switch n := node.(type) {
	case *python.Assign:
		r.assignment(n)
	case *python.Import:
		r.imports(n)
	case *python.Def:
		r.set(n.Name.ID, r.decorated(r.newFunction(n, n.Params), n.Decorators))
	case *python.Class:
		r.set(n.Name.ID, r.class(n))
	case *python.Return:
		var result value = none{}
		if n.Value != nil {
			result = r.eval(n.Value)
		}
		r.frame.results = append(r.frame.results, result)
		return returns
	case *python.If:
		return r.choose(r.eval(n.Test), n.Body, n.Else)
	case *python.For:
		result := r.each(r.eval(n.Iter), n.Target, n.Body, func() flow { return r.block(n.Body) })
		return result | r.maybeBlock(n.Else)&^goesOn
	case *python.While:
		r.forget(r.frame.scope, n.Body)
		r.truth(r.eval(n.Test))
		return goesOn | r.maybeBlock(n.Body)&returns | r.maybeBlock(n.Else)
	case *python.Try:
		return r.try(n)
	case *python.With:
		return r.with(n)
	case *python.Other:
		return r.otherStatement(n)
	default:
		r.eval(node)
	}
	return goesOn
}

func (r *reader) choose(test value, then, otherwise []python.Node) flow {
	switch isTrue, known := r.truth(test); {
	case !known:
		return r.maybeBlock(then) | r.maybeBlock(otherwise)
	case isTrue:
		return r.block(then)
	default:
		return r.block(otherwise)
	}
}

// each follows the body of a loop for each item.
func (r *reader) each(over value, target python.Node, body []python.Node, follow func() flow) flow {
	turn := func(item value) flow {
		r.assign(target, item)
		result := follow()
		if result&continues != 0 {
			result = result&^continues | goesOn
		}
		return result
	}
	items, isList := over.(*list)
	if !isList || items.partial {
		r.forget(r.frame.scope, body)
		return goesOn | r.maybe(func() flow { return turn(r.anyItem(over)) })&returns
	}
	count := len(items.items)
	result := r.sequence(0, count, func(i int) flow { return turn(items.items[i]) })
	r.open = r.open || len(items.items) != count
	if result&breaks != 0 {
		result = result&^breaks | goesOn
	}
	return result
}

func (r *reader) try(n *python.Try) flow {
	parses := r.parses
	result := r.maybe(func() flow {
		parts := [][]python.Node{n.Body, n.Else}
		return r.sequence(0, len(parts), func(i int) flow { return r.block(parts[i]) })
	})
	for _, handler := range n.Handlers {
		if r.parses > parses {
			r.open = r.open || handler.Type == nil || mentionsExit(handler.Type)
			continue
		}
		if handler.Name != nil {
			r.set(handler.Name.ID, nil)
		}
		result |= r.maybeBlock(handler.Body)
	}
	if result == 0 {
		return 0
	}
	return result | r.block(n.Finally)&^goesOn
}

func (r *reader) with(n *python.With) flow {
	catches := false
	for _, item := range n.Items {
		r.escape(r.eval(item.Value))
		r.assign(item.Target, nil)
		catches = catches || mentionsExit(item.Value)
	}
	parses := r.parses
	result := r.block(n.Body)
	r.open = r.open || catches && r.parses > parses
	return result
}

// mentionsExit reports whether code names an exception that covers the way in which argparse rejects a line.
func mentionsExit(node python.Node) (found bool) {
	python.Walk(node, func(node python.Node) bool {
		name, ok := node.(*python.Name)
		found = found || ok && (name.ID == "SystemExit" || name.ID == "BaseException")
		return !found
	})
	return found
}

func (r *reader) otherStatement(n *python.Other) flow {
	switch n.Kind {
	case "break":
		return breaks
	case "continue":
		return continues
	case "raise":
		r.evalAll(n.Children) // as in `raise SystemExit(main())`
		return 0
	case "global", "nonlocal":
		r.frame.scope.declare(n)
	case "del":
		for _, target := range n.Children {
			r.assign(target, nil)
			if item, ok := target.(*python.Subscript); ok {
				r.escape(r.eval(item.Value))
			}
		}
	case "match":
		result := goesOn
		for _, child := range n.Children {
			if arm, ok := child.(*python.Other); ok && arm.Kind == "case" {
				result |= r.maybeBlock(arm.Children)
			} else {
				r.escape(r.eval(child))
			}
		}
		return result
	default:
		r.eval(n)
	}
	return goesOn
}

func (r *reader) imports(n *python.Import) {
	for _, item := range n.Names {
		switch {
		case item.Bound == nil:
			r.open = r.open || n.Module == "sys"
		case n.From:
			r.set(item.Bound.ID, member(imported(strings.Repeat(".", n.Level)+n.Module), item.Name))
		case item.Alias:
			r.set(item.Bound.ID, imported(item.Name))
		default:
			r.set(item.Bound.ID, imported(item.Bound.ID))
		}
	}
}

func (r *reader) assignment(n *python.Assign) {
	if n.Value == nil {
		return
	}
	v := r.eval(n.Value)
	if n.Op != "=" {
		old := r.current(n.Targets[0])
		if items, ok := old.(*list); ok && !items.frozen && n.Op == "+=" {
			r.extend(items, v)
			return
		}
		r.escape(old)
		v = r.operate(strings.TrimSuffix(n.Op, "="), old, v)
	}
	for _, target := range n.Targets {
		r.assign(target, v)
	}
}

// current returns the value that the target of an assignment has.
func (r *reader) current(target python.Node) value {
	if name, ok := target.(*python.Name); ok {
		return r.variable(name.ID)
	}
	return r.eval(target)
}

func (r *reader) assign(target python.Node, v value) {
	switch t := target.(type) {
	case *python.Name:
		r.set(t.ID, v)
	case *python.Starred:
		r.assign(t.Value, v)
	case *python.Attribute:
		r.setAttribute(r.eval(t.Value), t.Name, v)
	case *python.Subscript:
		container, key := r.eval(t.Value), r.eval(t.Index)
		if dict, ok := container.(*list); ok && dict.isDict {
			r.put(dict, key, v)
			return
		}
		r.escape(container, v)
	default:
		r.unpack(target, v)
	}
}

func (r *reader) unpack(target python.Node, v value) {
	targets, _ := python.Items(target)
	items, isList := v.(*list)
	starred := slices.ContainsFunc(targets, func(t python.Node) bool { return is[*python.Starred](t) })
	known := isList && !items.partial && len(items.items) == len(targets) && !starred
	for i, t := range targets {
		if known {
			r.assign(t, items.items[i])
		} else {
			r.assign(t, r.anyItem(v))
		}
	}
}

func (r *reader) setAttribute(owner value, name string, v value) {
	if r.setSetting(owner, name, v) {
		return
	}
	if module, ok := owner.(imported); ok {
		r.open = r.open || is[argv](member(module, name)) || strings.HasPrefix(string(module), "argparse")
	}
	r.escape(owner, v)
}
