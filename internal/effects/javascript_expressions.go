package effects

import "skillsp/internal/javascript"

func (r jsReader) expression(t tokens) value {
	if len(t) == 0 {
		return nothing
	}
	if !r.enter() {
		return value{}
	}
	defer r.leave()
	if skip(t, 0) == len(t) {
		v, _ := r.operand(t)
		return v
	}
	mark := r.index(t, ",")
	if mark < len(t) {
		if items := splitTyped(t); len(items) > 1 {
			values := r.expressions(items)
			return r.item(listOf(values...), max(0, len(values)-1))
		}
	}
	mark = r.index(t, "=>", "?", "=", "+=", "||=", "??=")
	switch left, right := t[:mark], after(t, mark); {
	case mark == len(t):
		return r.operators(t)
	case t[mark].Is("=>"):
		return r.arrow(left, right)
	case t[mark].Is("?"):
		r.expression(left)
		colon := r.matchingColon(right)
		return r.union(r.expression(right[:colon]), r.expression(after(right, colon)))
	case t[mark].Is("="):
		return r.assignment(left, r.expression(right))
	case t[mark].Is("+="):
		return r.assignment(left, r.sum(r.expression(left), r.expression(right)))
	default:
		return r.assignment(left, r.union(r.expression(left), r.expression(right)))
	}
}

func (r jsReader) arrow(head, body tokens) value {
	open := r.index(head, "(")
	if open == len(head) {
		return r.closure(head[max(0, len(head)-1):], body)
	}
	return r.closure(head.Inside(open), body)
}

// matchingColon returns the index of the colon that belongs to a question mark before the tokens.
func (r jsReader) matchingColon(t tokens) int {
	open := 0
	for i := r.index(t, "?", ":"); i < len(t); i += 1 + r.index(t[i+1:], "?", ":") {
		switch {
		case t[i].Is("?"):
			open++
		case open == 0:
			return i
		default:
			open--
		}
	}
	return len(t)
}

func (r jsReader) assignment(target tokens, v value) value {
	switch last := len(target) - 1; {
	case last == 0:
		r.assign(target[0].Text, v)
	case target.At(last - 1).Is("."):
		escape(v.functions) // it may be exported
		r.setMember(r.expression(target[:last-1]), target[last].Text, v)
	default:
		r.setMember(r.operators(target[:min(1, len(target))]), unknown, v)
		r.operators(target)
	}
	return v
}

// operators reads operands with the operators between them, from left to right.
func (r jsReader) operators(t tokens) value {
	all, current := nothing, nothing
	var operator javascript.Token
	for len(t) > 0 {
		v, length := r.operand(t)
		switch {
		case operator.Is("+"):
			current = r.sum(current, v)
		case operator.Is("||", "??"):
			all, current = r.union(all, current), v
		case operator.Is("&&"), operator.Text == "":
			current = v
		case !operator.Is("as", "satisfies"):
			current = opaque(current, v)
		}
		t = t[length:]
		operator = t.At(0)
		if operator.Kind == javascript.Punctuation && operator.Length == 0 || operator.Is("as", "satisfies") {
			t = after(t, 0)
		}
	}
	return r.union(all, current)
}

// expressions reads the items of a list or the arguments of a call.
func (r jsReader) expressions(items []tokens) (values []value) {
	for _, item := range items {
		if item.At(0).Is("...") {
			values = append(values, r.spread(r.expression(item[1:]))...)
		} else {
			values = append(values, r.expression(item))
		}
	}
	return values
}

// operand reads a value with the members, calls and indexes that follow it, and returns its length.
func (r jsReader) operand(t tokens) (v value, i int) {
	if !r.spend(1) {
		return value{}, len(t)
	}
	for i < len(t)-1 && t[i].Is("await", "new", "async", "yield", "void", "typeof", "throw", "!") {
		i++
	}
	start := i
	v, length := r.primary(t[i:])
	for i += length; i < len(t) && r.spend(1); i = skip(t, i) {
		isMember := t[i].Is(".", "?.") && t.At(i+1).Kind == javascript.Name
		switch open := r.afterTypes(t, i+2); {
		case isMember && t.At(open).Is("("):
			args := r.arguments(t, open)
			r.at(t[i+1].Span.Start)
			if i != start+1 || !r.grow(t[start].Text, t[i+1].Text, args) {
				v = r.method(v, t[i+1].Text, args)
			}
			i = open
		case isMember:
			i++
			v = r.attribute(v, t[i].Text)
		case t.At(r.afterTypes(t, i)).Is("("):
			i = r.afterTypes(t, i)
			args := r.arguments(t, i)
			r.at(t[i].Span.Start)
			v = r.call(v, args)
		case t[i].Is("["):
			v = r.subscript(v, r.expression(t.Inside(i)))
		case t[i].Kind == javascript.TemplateStart || t[i].Kind == javascript.String:
			tagged, _ := r.primary(t[i:])
			r.at(t[i].Span.Start)
			v = r.call(v, arguments{positional: []value{tagged}})
		case !t[i].Is("!", "?."):
			return v, i
		}
	}
	return v, min(i, len(t))
}

// afterTypes returns the index after the type arguments at i, or i if there are none.
func (r jsReader) afterTypes(t tokens, i int) int {
	const maxTokens = 40
	if !opensTypes(t, i) {
		return i
	}
	for end := i; end < min(len(t), i+maxTokens) && !t[end].Is("(", "&&", "||"); end = skip(t, end) {
		if t.Has(end, ">", "(") {
			return end + 1
		}
	}
	return i
}

func (r jsReader) arguments(t tokens, open int) arguments {
	return arguments{positional: r.expressions(t.Inside(open).Split())}
}

// primary reads a literal, a name, a function or what is in brackets, and returns its length.
func (r jsReader) primary(t tokens) (v value, length int) {
	switch first := t[0]; {
	case first.Kind == javascript.String || first.Kind == javascript.Number:
		v = textOf(first.Text)
	case first.Kind == javascript.TemplateStart:
		v = r.template(t[:skip(t, 0)])
	case first.Is("("):
		v = r.expression(t.Inside(0))
	case first.Is("["):
		v = listOf(r.expressions(t.Inside(0).Split())...)
	case first.Is("{"):
		v = r.object(t.Inside(0))
	case first.Is("function"):
		return r.function(t)
	case first.Is("class"):
		return r.class(t)
	case first.Kind == javascript.Name:
		v = r.variable(first.Text)
	}
	return v, skip(t, 0)
}

func (r jsReader) variable(name string) value {
	if name == "__toESM" || name == "__importStar" || name == "__importDefault" { // compilers wrap a module in these
		return value{name: "Object.freeze"}
	}
	if v, ok := r.lookup(name); ok {
		return v
	}
	switch name {
	case "null", "undefined":
		return nothing
	case "this", "true", "false":
		return value{}
	case "__filename":
		return r.ownPath()
	case "__dirname":
		return r.parent(r.ownPath())
	}
	return value{name: name}
}

func (r jsReader) template(t tokens) value {
	var parts []value
	start := 0
	for i := 0; i < len(t); i++ {
		if i > 0 && t[i].Kind != javascript.TemplateMiddle && t[i].Kind != javascript.TemplateEnd {
			i += t[i].Length
			continue
		}
		if i > 0 {
			parts = append(parts, r.expression(t[start:i]))
		}
		if t[i].Text != "" {
			parts = append(parts, textOf(t[i].Text))
		}
		start = i + 1
	}
	return r.concat(parts...)
}

func (r jsReader) object(t tokens) value {
	o := newObject()
	for _, item := range splitTyped(t) {
		mark := r.index(item, ":", "(")
		key := item.At(mark - 1).Text
		switch {
		case len(item) == 0:
		case item[0].Is("..."):
			o.objects = distinct(o.objects, r.expression(item[1:]).objects)
		case mark == len(item):
			r.setOwn(o, key, r.expression(item))
		case item[mark].Is(":"):
			r.expression(item.Inside(0))
			r.setOwn(o, key, r.expression(item[mark+1:]))
		default:
			method, _ := r.function(item)
			r.setOwn(o, key, method)
		}
	}
	return o
}

// setOwn sets a member of an object, and not of those that were spread into it.
func (r jsReader) setOwn(o value, key string, member value) {
	r.setMember(value{objects: o.objects[:1]}, key, member)
}
