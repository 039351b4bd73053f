package pyargs

import (
	"slices"

	"skillsp/internal/python"
)

// display evaluates the items of a list or the positional arguments of a call.
func (r *reader) display(nodes []python.Node) *list {
	items := r.newList(nil)
	for _, node := range nodes {
		if starred, ok := node.(*python.Starred); ok {
			r.extend(items, r.eval(starred.Value))
		} else {
			r.add(items, r.eval(node))
		}
	}
	return items
}

func (r *reader) newDict() *list { return &list{isDict: true, branch: r.branch} }

func (r *reader) dict(n *python.Dict) *list {
	dict := r.newDict()
	for _, item := range n.Items {
		if item.Key == nil {
			r.update(dict, r.eval(item.Value))
		} else {
			r.put(dict, r.eval(item.Key), r.eval(item.Value))
		}
	}
	return dict
}

// change notes that values are about to be put into a list, and reports whether it has room for them.
func (r *reader) change(l *list, values ...value) bool {
	full := len(l.items) >= maxItems
	l.partial = l.partial || full || l.branch != r.branch
	r.inspect(values...)
	if l.escaped || full {
		r.escape(values...)
	}
	return !full
}

func (r *reader) add(l *list, v value) {
	if r.change(l, v) {
		l.items = append(l.items, v)
	}
}

func (r *reader) put(dict *list, key, v value) {
	if !r.change(dict, key, v) {
		return
	}
	if i := slices.Index(dict.items, key); i >= 0 && dict.partial {
		v = merge(dict.values[i], v)
	}
	dict.set(key, v)
}

func (r *reader) extend(l *list, more value) {
	items, ok := more.(*list)
	if !ok || l.isDict {
		r.escape(more)
		l.partial = true
		return
	}
	r.step(len(items.items))
	for _, item := range items.items {
		r.add(l, item)
	}
	l.partial = l.partial || items.partial
}

func (r *reader) update(dict *list, more value) {
	other, ok := more.(*list)
	if !ok || !other.isDict {
		r.escape(more)
		dict.partial = true
		return
	}
	r.step(len(other.items))
	for i, key := range other.items {
		r.put(dict, key, other.values[i])
	}
	dict.partial = dict.partial || other.partial
}

func (r *reader) item(container, key value) value {
	r.inspect(key)
	l, ok := container.(*list)
	if !ok || l.partial {
		return r.anyItem(container)
	}
	if i := slices.Index(l.items, key); l.isDict && i >= 0 {
		return l.values[i]
	}
	if i, ok := key.(int); ok && !l.isDict && -len(l.items) <= i && i < len(l.items) {
		return l.items[(i+len(l.items))%len(l.items)]
	}
	return r.anyItem(l)
}

// anyItem returns an unknown item or part of a container.
func (r *reader) anyItem(container value) value {
	l, ok := container.(*list)
	if !ok {
		r.escape(container)
		return nil
	}
	r.step(len(l.items) / 16)
	return &either{values: slices.Concat(l.items, l.values)}
}

func (r *reader) comprehension(n *python.Comprehension) value {
	result := r.newList(nil)
	result.isDict = n.Key != nil
	outer := r.frame.scope
	r.frame.scope = newScope(outer)
	defer func() { r.frame.scope = outer }()
	var follow func(clauses []*python.For) flow
	follow = func(clauses []*python.For) flow {
		switch {
		case len(clauses) > 0:
			clause := clauses[0]
			r.each(r.eval(clause.Iter), clause.Target, nil, func() flow {
				return r.filter(clause.Body, func() flow { return follow(clauses[1:]) })
			})
		case result.isDict:
			r.put(result, r.eval(n.Key), r.eval(n.Value))
		default:
			r.add(result, r.eval(n.Value))
		}
		return goesOn
	}
	follow(n.Clauses)
	return result
}

// filter follows the rest of a comprehension if its conditions may hold.
func (r *reader) filter(conditions []python.Node, rest func() flow) flow {
	certain := true
	for _, condition := range conditions {
		isTrue, known := r.truth(r.eval(condition))
		if known && !isTrue {
			return goesOn
		}
		certain = certain && known
	}
	if certain {
		return rest()
	}
	return goesOn | r.maybe(rest)
}

func (r *reader) listMethod(l *list, name string, args arguments) value {
	first := args.get(0, "", nil)
	switch {
	case !l.isDict && (name == "append" || name == "add"):
		r.add(l, first)
	case !l.isDict && name == "extend":
		r.extend(l, first)
	case l.isDict && name == "update" && len(args.keywords.items) == 0:
		r.update(l, first)
	case l.isDict && name == "get":
		fallback := args.get(1, "", none{})
		switch {
		case l.partial || !isScalar(first):
			return merge(r.item(l, first), fallback)
		case slices.Contains(l.items, first):
			return r.item(l, first)
		}
		return fallback
	case l.isDict && (name == "keys" || name == "values" || name == "items"):
		return r.view(l, name)
	default:
		r.escape(l)
		r.escape(args.all()...)
	}
	return nil
}

// view returns the keys, the values or the items of a dict. The keys are the dict, as they follow its changes.
func (r *reader) view(dict *list, name string) *list {
	if name == "keys" {
		return dict
	}
	view := r.newList(slices.Clone(dict.values))
	view.partial = dict.partial
	for i, key := range dict.items {
		if name == "items" {
			view.items[i] = r.pair(key, dict.values[i])
		}
	}
	return view
}

func (r *reader) pair(a, b value) *list {
	pair := r.newList([]value{a, b})
	pair.frozen = true
	return pair
}
