package effects

import (
	"skillsp/internal/javascript"
	"skillsp/internal/message"
)

type tokens = javascript.Tokens

// jsReader reads tokens without a grammar. What it does not recognize, such as a type, it reads as an expression, so
// that no call is skipped.
type jsReader struct{ *machine }

func (r jsReader) source(src string) {
	all, complete := javascript.Scan(src)
	if !complete {
		r.miss(message.New("it has JSX, or a bracket or a literal that is not closed"))
	}
	r.statements(all)
}

// skip returns the index after the token at i, and after all that it encloses.
func skip(t tokens, i int) int { return min(i+t.At(i).Length+1, len(t)) }

// index returns the first of some marks or keywords that is in no bracket, or len(t).
func (r jsReader) index(t tokens, marks ...string) int {
	i, count := 0, 0
	for ; i < len(t) && (!t[i].Is(marks...) || t.At(i-1).Is(".")); i = skip(t, i) {
		count++
	}
	r.spend(count / 16)
	return i
}

func after(t tokens, i int) tokens { return t[min(i+1, len(t)):] }

func (r jsReader) block(t tokens) {
	outer := r.scope
	r.scope = newScope(outer)
	r.scope.isBlock = true
	r.statements(t)
	r.scope = outer
}

func (r jsReader) statements(t tokens) {
	for i := 0; i < len(t); i = skip(t, i) {
		if name := functionName(t, i); name > 0 && !t.At(i-1).Is("=", ".") {
			function, _ := r.function(t[name+1:])
			r.declare(r.scope, t[name].Text, function)
		}
	}
	for len(t) > 0 {
		t = t[max(1, r.statement(t)):]
	}
}

// functionName returns the index of the name of the function that is declared at i, or 0.
func functionName(t tokens, i int) int {
	if !t[i].Is("function") {
		return 0
	}
	if t.At(i + 1).Is("*") {
		i++
	}
	if t.At(i+1).Kind != javascript.Name {
		return 0
	}
	return i + 1
}

// statement reads the first statement, and returns its length.
func (r jsReader) statement(t tokens) int {
	if len(t) == 0 || !r.enter() {
		return len(t)
	}
	defer r.leave()
	first, next := t[0], t.At(1)
	switch {
	case first.Is("{"):
		r.block(t.Inside(0))
		return skip(t, 0)
	case first.Is(";", "export", "default", "declare", "abstract", ":", "finally", "try", "else"), t.Has(0, "async", "function"):
		return 1
	case first.Is("if"):
		return r.conditional(t)
	case first.Is("for", "while", "switch", "catch", "do"):
		return r.loop(t)
	case first.Is("case"):
		end := r.index(t, ":")
		r.expression(t[1:end])
		return end
	case functionName(t, 0) > 0:
		_, _, end := r.signature(t) // it is already declared
		return end
	case first.Is("class"):
		class, end := r.class(t)
		r.declare(r.scope, next.Text, class)
		return end
	case first.Is("interface") && next.Kind == javascript.Name:
		return skip(t, r.index(t, "{"))
	}
	end := r.statementEnd(t)
	switch t = t[:end]; {
	case first.Is("type") && next.Kind == javascript.Name:
	case first.Is("import") && !next.Is("(", "."):
		r.imports(t[1:])
	case first.Is("const", "let", "var"):
		r.declarations(t)
	case first.Is("return"):
		r.returned = r.union(r.returned, r.expression(t[1:]))
	default:
		r.expression(t)
	}
	return end
}

// statementEnd returns the length of a simple statement, which a semicolon or a new line ends.
func (r jsReader) statementEnd(t tokens) int {
	i := skip(t, 0)
	for ; i < len(t) && !t[i].Is(";"); i = skip(t, i) {
		last := t[i-1]
		lastEnds := last.Kind != javascript.Punctuation && !last.Is("await", "new", "const", "let", "var", "from", "as", "typeof") ||
			last.Is(")", "]", "}", "++", "--", "!", ">")
		starts := t[i].Kind == javascript.Name && !t[i].Is("in", "instanceof", "as", "satisfies", "from")
		if t[i].StartsLine && lastEnds && starts {
			break
		}
	}
	return i
}

// body reads the statement at an index, and returns the index after it and its semicolon.
func (r jsReader) body(t tokens, i int) int {
	i += r.statement(t[min(i, len(t)):])
	if t.At(i).Is(";") {
		i++
	}
	return min(i, len(t))
}

func (r jsReader) conditional(t tokens) (end int) {
	r.expression(t.Inside(1))
	r.either(func() { end = r.body(t, skip(t, 1)) }, func() {
		if t.At(end).Is("else") {
			end = r.body(t, end+1)
		}
	})
	return end
}

// loop reads a keyword, a head in parentheses, and a body that need not run.
func (r jsReader) loop(t tokens) (end int) {
	outer := r.scope
	r.scope = newScope(outer)
	r.scope.isBlock = true
	start := 1
	if t.At(start).Is("await") {
		start++
	}
	if t.At(start).Is("(") {
		head := t.Inside(start)
		if of := r.index(head, "of"); of < len(head) && head.At(0).Is("const", "let", "var") {
			r.bind(r.scope, head[1:of], r.element(r.expression(head[of+1:])))
		} else {
			r.statements(head)
		}
		start = skip(t, start)
	}
	r.maybe(func() { end = r.body(t, start) })
	r.scope = outer
	return end
}

func (r jsReader) imports(t tokens) {
	from := r.index(t, "from", "=")
	if t.At(from).Is("=") {
		r.declare(r.scope, t[0].Text, r.expression(after(t, from)))
		return
	}
	module := r.imported(textOf(t.At(from + 1).Text))
	for _, clause := range t[:from].Split() {
		if !clause[0].Is("{") {
			r.declare(r.scope, clause[len(clause)-1].Text, module)
		}
		for _, item := range clause.Inside(0).Split() {
			r.declare(r.scope, item[len(item)-1].Text, r.attribute(module, item[0].Text))
		}
	}
}

func (r jsReader) declarations(t tokens) {
	s := r.scope
	for t[0].Is("var") && s.isBlock {
		s = s.outer
	}
	for _, item := range splitTyped(t[1:]) {
		equals := r.index(item, "=")
		r.bind(s, item[:equals], r.expression(after(item, equals)))
	}
}

// splitTyped is Tokens.Split for declarations and parameters, whose types may have commas between < and >.
func splitTyped(t tokens) (items []tokens) {
	start, open := 0, 0
	for i := 0; i < len(t); i = skip(t, i) {
		switch {
		case opensTypes(t, i):
			open++
		case t[i].Is(">", ">="):
			open = max(0, open-1)
		case t[i].Is(",") && open == 0:
			items = append(items, t[start:i])
			start = i + 1
		}
	}
	if start < len(t) {
		items = append(items, t[start:])
	}
	return items
}

// opensTypes tells Map<a, b> from a < b by the space.
func opensTypes(t tokens, i int) bool {
	return t.At(i).Is("<") && t.At(i-1).Kind == javascript.Name && t[i-1].Span.End == t[i].Span.Start
}

// bind declares the names of a pattern, which a type or a default may follow.
func (r jsReader) bind(s *scope, pattern tokens, v value) {
	if len(pattern) == 0 || !r.enter() {
		return
	}
	defer r.leave()
	if equals := r.index(pattern, "="); equals < len(pattern) {
		v = r.union(v, r.expression(after(pattern, equals)))
	}
	switch first := pattern[0]; {
	case first.Is("..."):
		r.bind(s, pattern[1:], opaque(v))
	case first.Is("["):
		for i, item := range pattern.Inside(0).Split() {
			r.bind(s, item, r.item(v, i))
		}
	case first.Is("{"):
		for _, item := range pattern.Inside(0).Split() {
			member := r.attribute(v, item[0].Text)
			if item.At(1).Is(":") {
				item = item[2:]
			}
			r.bind(s, item, member)
		}
	default:
		r.declare(s, first.Text, v)
	}
}

// signature returns the parameters and the body of the first function or method, and the index after it.
func (r jsReader) signature(t tokens) (params, body tokens, end int) {
	open := r.index(t, "(")
	for i := skip(t, open); i < len(t) && r.spend(1); i = skip(t, i) {
		isType := t[i-1].Is(":", "<", "|", "&", ",", "=>", "is")
		switch {
		case t[i].Is("{") && !isType:
			return t.Inside(open), t[i:skip(t, i)], skip(t, i)
		case t[i].Is(";", "function"): // an overload has no body
			return nil, nil, i
		}
	}
	return nil, nil, skip(t, open)
}

// function defines the first function or method, and returns the index after it.
func (r jsReader) function(t tokens) (function value, end int) {
	params, body, end := r.signature(t)
	return r.closure(params, body), end
}

// closure defines a function whose body is a block or an expression.
func (r jsReader) closure(params, body tokens) value {
	return r.define(func(args arguments) {
		for i, param := range splitTyped(params) {
			for param.At(0).Is("private", "public", "protected", "readonly") {
				param = param[1:]
			}
			switch equals := r.index(param, "="); {
			case param.At(0).Is("...") && i < len(args.positional):
				r.bind(r.scope, param[1:], listOf(args.positional[i:]...))
			case equals < len(param):
				r.bind(r.scope, param[:equals], r.parameter(args, i, "", r.expression(after(param, equals))))
			default:
				r.bind(r.scope, param, args.at(i))
			}
		}
		if body.At(0).Is("{") {
			r.statements(body.Inside(0))
		} else {
			r.returned = r.expression(body)
		}
	})
}

// class defines a class, and returns the index after it.
func (r jsReader) class(t tokens) (class value, end int) {
	open := r.index(t, "{")
	class = newObject()
	outer := r.scope
	r.scope = newScope(outer)
	r.scope.variables["this"] = class
	for rest := t.Inside(open); len(rest) > 0 && r.spend(1); {
		mark := r.index(rest, "(", "=", ";", "{")
		length := skip(rest, mark)
		name := rest[:mark].At(r.index(rest[:mark], ":", "<", "?") - 1).Text
		switch {
		case rest.At(mark).Is("("):
			var method value
			method, length = r.function(rest)
			r.addMethod(class, name, method)
			if length == skip(rest, mark) { // a decorator
				r.expression(rest.Inside(mark))
			}
		case rest.At(mark).Is("="):
			length = mark + r.statementEnd(rest[mark:])
			r.setMember(class, name, r.expression(rest[mark+1:length]))
		case rest.At(mark).Is("{"):
			r.block(rest.Inside(mark))
		}
		rest = rest[length:]
	}
	r.scope = outer
	return class, skip(t, open)
}
