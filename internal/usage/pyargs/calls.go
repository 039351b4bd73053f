package pyargs

import (
	"slices"
	"strings"

	"skillsp/internal/python"
	"skillsp/internal/text"
)

// arguments is what a call passes.
type arguments struct {
	positional []value
	keywords   list
	unknown    bool // there may be more, and the positions are not certain
	span       text.Span
}

// get returns the argument with a position or a name. The position is negative for one that only has a name.
func (a arguments) get(position int, name string, absent value) value {
	if position >= 0 && position < len(a.positional) {
		return a.positional[position]
	}
	if i := slices.Index(a.keywords.items, value(name)); i >= 0 {
		return a.keywords.values[i]
	}
	return absent
}

func (a arguments) keyword(name string, absent value) value { return a.get(-1, name, absent) }

func (a arguments) all() []value { return slices.Concat(a.positional, a.keywords.values) }

func (r *reader) arguments(call *python.Call) arguments {
	args := arguments{span: call.Span(), keywords: list{isDict: true, branch: r.branch}}
	for _, node := range call.Args {
		starred, ok := node.(*python.Starred)
		if !ok {
			args.positional = append(args.positional, r.eval(node))
			continue
		}
		items := r.display([]python.Node{starred})
		args.positional = append(args.positional, items.items...)
		args.unknown = args.unknown || items.partial
	}
	if len(call.Args) > 0 {
		args.span = call.Args[0].Span()
	}
	for _, keyword := range call.Keywords {
		if keyword.Name == "" {
			r.update(&args.keywords, r.eval(keyword.Value))
		} else {
			args.keywords.set(keyword.Name, r.eval(keyword.Value))
		}
	}
	args.unknown = args.unknown || args.keywords.partial
	return args
}

func (r *reader) call(callee value, args arguments) value {
	if r.stopped {
		return nil
	}
	switch callee := callee.(type) {
	case *function:
		return r.callFunction(callee, args)
	case imported:
		return r.callImported(string(callee), args)
	case method:
		return r.callMethod(callee, args)
	}
	r.escape(callee)
	r.escape(args.all()...)
	return nil
}

func (r *reader) callMethod(m method, args arguments) value {
	switch receiver := m.receiver.(type) {
	case *list:
		return r.listMethod(receiver, m.name, args)
	case string, rough:
		return r.textMethod(receiver, m.name, args)
	case *parser:
		return r.parserMethod(receiver, m.name, args)
	case *group:
		return r.groupMethod(receiver, m.name, args)
	case *subcommands:
		if m.name == "add_parser" {
			return r.addParser(receiver, args)
		}
	}
	r.escape(m.receiver)
	r.escape(args.all()...)
	return nil
}

func (r *reader) newFunction(node python.Node, params []*python.Param) *function {
	f := &function{node: node, params: params, scope: r.frame.scope}
	for _, param := range params {
		if param.Default == nil {
			continue
		}
		if f.defaults == nil {
			f.defaults = map[*python.Param]value{}
		}
		f.defaults[param] = r.eval(param.Default)
	}
	return f
}

func (r *reader) decorated(v value, decorators []python.Node) value {
	for _, decorator := range slices.Backward(decorators) {
		v = r.call(r.eval(decorator), arguments{positional: []value{v}})
	}
	return v
}

// class follows a class's definition. Its methods are not followed: once it is used, it counts as unknown code.
func (r *reader) class(n *python.Class) value {
	class := &function{node: n, scope: r.frame.scope}
	for _, base := range r.evalAll(n.Bases) {
		parent, isOwn := base.(*function)
		class.isParser = class.isParser || base == imported(argumentParser) || isOwn && parent.isParser
	}
	outer := r.frame
	r.frame = &frame{scope: newScope(outer.scope)}
	r.block(slices.DeleteFunc(slices.Clone(n.Body), func(node python.Node) bool { return is[*python.Def](node) }))
	r.frame = outer
	return class
}

func (r *reader) callFunction(f *function, args arguments) value {
	if f.running || is[*python.Class](f.node) {
		r.escape(f)
		r.escape(args.all()...)
		if f.isParser {
			return r.newUnknownParser(args)
		}
		return nil
	}
	outer, inner := r.frame, &frame{scope: r.bind(f, args)}
	r.frame, f.running = inner, true
	defer func() { r.frame, f.running = outer, false }()
	def, isDef := f.node.(*python.Def)
	if !isDef {
		return r.eval(f.node.(*python.Lambda).Body)
	}
	if r.block(def.Body)&goesOn != 0 || inner.results == nil {
		inner.results = append(inner.results, none{})
	}
	result := inner.results[0]
	for _, other := range inner.results[1:] {
		result = merge(result, other)
	}
	return result
}

// bind returns the scope in which a function's parameters have their values.
func (r *reader) bind(f *function, args arguments) *scope {
	s := newScope(f.scope)
	if args.unknown {
		r.escape(args.all()...)
	}
	r.step(len(f.params))
	for position, param := range f.params {
		var v value
		switch {
		case args.unknown:
		case param.Stars == 1:
			rest := r.newList(slices.Clone(args.positional[min(position, len(args.positional)):]))
			r.inspect(rest.items...)
			v = rest
		case param.Stars == 2:
			v = r.otherKeywords(f, args)
		case param.KeywordOnly:
			v = args.keyword(param.Name.ID, f.defaults[param])
		default:
			v = args.get(position, param.Name.ID, f.defaults[param])
		}
		s.variables[param.Name.ID] = v
	}
	return s
}

// otherKeywords returns the keyword arguments that no parameter of a function is named after.
func (r *reader) otherKeywords(f *function, args arguments) *list {
	dict := r.newDict()
	for i, key := range args.keywords.items {
		if !slices.ContainsFunc(f.params, func(p *python.Param) bool { return p.Stars == 0 && key == p.Name.ID }) {
			r.put(dict, key, args.keywords.values[i])
		}
	}
	return dict
}

func (r *reader) callImported(name string, args arguments) value {
	if name == argumentParser {
		p := r.newParser(args)
		p.open = p.open || len(args.positional) > 3 // the fourth is the first that is not only for the help
		r.parsers = append(r.parsers, p)
		return p
	}
	if v, known := r.builtin(name, args); known {
		return v
	}
	r.escape(args.all()...)
	if strings.HasSuffix(strings.ToLower(name), "parser") {
		return r.newUnknownParser(args)
	}
	return nil
}
