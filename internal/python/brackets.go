package python

// This file parses what is in brackets: tuples, lists, dicts, sets, comprehensions and indexes.

func (p *parser) parentheses() Node {
	start := int(p.next().start)
	if p.accept(")") {
		return &Tuple{located: p.from(start)}
	}
	return p.enclosed(start, ")")
}

// enclosed parses what is in parentheses, or in the field of an f-string. It reads the closing bracket, if one is given.
func (p *parser) enclosed(start int, closing string) Node {
	var node Node
	if p.is("yield") {
		node = p.yield()
	} else {
		node = p.item()
	}
	switch {
	case p.startsClause():
		return p.comprehension(start, nil, node, closing)
	case p.is(","):
		items := p.itemsAfter(node, (*parser).item)
		p.closeWith(closing)
		return &Tuple{p.from(start), items}
	}
	p.closeWith(closing)
	return node
}

func (p *parser) closeWith(closing string) {
	if closing != "" {
		p.expect(closing)
	}
}

func (p *parser) squareBrackets() Node {
	start := int(p.next().start)
	var items []Node
	if !p.is("]") {
		first := p.item()
		if p.startsClause() {
			return p.comprehension(start, nil, first, "]")
		}
		items = p.itemsAfter(first, (*parser).item)
	}
	p.expect("]")
	return &List{p.from(start), items}
}

func (p *parser) braces() Node {
	start := int(p.next().start)
	var items []DictItem
	for !p.is("}") {
		var key Node
		if !p.accept("**") {
			key = p.item()
			if items == nil && !p.is(":") {
				return p.set(start, key)
			}
			p.expect(":")
		}
		value := p.expression()
		if items == nil && p.startsClause() {
			return p.comprehension(start, key, value, "}")
		}
		items = append(items, DictItem{key, value})
		if !p.accept(",") {
			break
		}
	}
	p.expect("}")
	return &Dict{p.from(start), items}
}

func (p *parser) set(start int, first Node) Node {
	if p.startsClause() {
		return p.comprehension(start, nil, first, "}")
	}
	items := p.itemsAfter(first, (*parser).item)
	p.expect("}")
	return &Set{p.from(start), items}
}

func (p *parser) startsClause() bool { return p.is("for") || p.is("async") }

func (p *parser) comprehension(start int, key, value Node, closing string) Node {
	var clauses []*For
	p.deepen()
	for p.startsClause() {
		clauseStart, base := p.start(), len(p.stack)
		p.accept("async")
		clause := p.forHead()
		clause.Iter = p.binary(orLevel)
		for p.accept("if") {
			p.push(p.condition())
		}
		clause.located, clause.Body = p.from(clauseStart), p.take(base)
		clauses = append(clauses, clause)
	}
	p.depth--
	p.closeWith(closing)
	return &Comprehension{p.from(start), key, value, clauses}
}

// condition parses the condition of a comprehension. In Python 3.8 it may be a lambda.
func (p *parser) condition() Node {
	if p.is("lambda") {
		return p.expression()
	}
	return p.binary(orLevel)
}

func (p *parser) indexes() Node {
	p.next()
	start, base := p.start(), len(p.stack)
	index := p.slice()
	if p.is(",") {
		p.push(index)
		for p.accept(",") && !p.is("]") {
			p.push(p.slice())
		}
		index = &Tuple{p.from(start), p.take(base)}
	}
	p.expect("]")
	return index
}

func (p *parser) slice() Node {
	start, base := p.start(), len(p.stack)
	if !p.is(":") {
		lower := p.item()
		if !p.is(":") {
			return lower
		}
		p.push(lower)
	}
	for range 2 {
		if p.accept(":") && p.startsExpression() {
			p.push(p.expression())
		}
	}
	return &Other{p.from(start), "slice", p.take(base)}
}
