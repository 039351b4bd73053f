package python

import (
	"slices"

	"skillsp/internal/message"
)

// The levels of precedence, from the loosest. Zero is for a token that is not a binary operator.
const (
	orLevel = iota + 1
	andLevel
	notLevel
	compareLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
	awaitLevel
)

func (p *parser) level() int {
	switch p.tok.text {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "<", ">", "==", ">=", "<=", "!=", "in", "not", "is":
		return compareLevel
	case "<>":
		if slices.ContainsFunc(p.imports, func(i *Import) bool { return i.Names[0].Name == "barry_as_FLUFL" }) {
			return compareLevel
		}
	case "|":
		return bitOrLevel
	case "^":
		return bitXorLevel
	case "&":
		return bitAndLevel
	case "<<", ">>":
		return shiftLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "//", "%", "@":
		return productLevel
	case "**":
		return powerLevel
	}
	return 0
}

func (p *parser) startsExpression() bool {
	switch p.tok.text {
	case "(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "await", "None", "True", "False":
		return true
	}
	return p.tok.kind == identifier || p.tok.kind == number || p.tok.kind == literal || p.tok.kind == formatStart
}

// tuple parses items with commas between them. One item without a comma is returned as it is.
func (p *parser) tuple(item func(*parser) Node) Node {
	start := p.start()
	first := item(p)
	if !p.is(",") {
		return first
	}
	items := p.itemsAfter(first, item)
	return &Tuple{p.from(start), items}
}

func (p *parser) itemsAfter(first Node, item func(*parser) Node) []Node {
	base := len(p.stack)
	p.push(first)
	for p.accept(",") && p.startsExpression() {
		p.push(item(p))
	}
	return p.take(base)
}

// value parses what can follow the "=" of an assignment.
func (p *parser) value() Node {
	if p.is("yield") {
		return p.yield()
	}
	return p.tuple((*parser).starred)
}

func (p *parser) yield() Node {
	start, base := int(p.next().start), len(p.stack)
	if p.accept("from") || p.startsExpression() {
		p.push(p.tuple((*parser).starred))
	}
	return &Other{p.from(start), "yield", p.take(base)}
}

// starred parses an expression that may follow a star.
func (p *parser) starred() Node {
	start := p.start()
	if !p.accept("*") {
		return p.expression()
	}
	value := p.expression()
	return &Starred{p.from(start), value}
}

// item parses an expression that may follow a star or `name :=`.
func (p *parser) item() Node {
	if p.tok.kind != identifier || p.peek().text != ":=" {
		return p.starred()
	}
	target := p.boundName()
	p.next()
	value := p.expression()
	return &Walrus{p.from(target.span.Start), target, value}
}

func (p *parser) expression() Node {
	start := p.start()
	p.deepen()
	var node Node
	if p.accept("lambda") {
		params := p.params(":")
		body := p.expression()
		node = &Lambda{p.from(start), params, body}
	} else if node = p.binary(orLevel); p.accept("if") {
		test := p.binary(orLevel)
		p.expect("else")
		otherwise := p.expression()
		node = &Conditional{p.from(start), node, test, otherwise}
	}
	p.depth--
	return node
}

// binary parses the operators that bind at least as tightly as a level.
func (p *parser) binary(loosest int) Node {
	start, depth := p.start(), p.depth
	left := p.unary(loosest)
	for level := p.level(); level >= loosest; level = p.level() {
		p.deepen()
		op := p.next().text
		switch {
		case op == "not":
			p.expect("in")
			op = "not in"
		case op == "is" && p.accept("not"):
			op = "is not"
		case op == "**":
			level = signLevel - 1
		}
		right := p.binary(level + 1)
		left = &Binary{p.from(start), op, left, right}
	}
	p.depth = depth
	return left
}

func (p *parser) unary(loosest int) Node {
	level := 0
	switch p.tok.text {
	case "not":
		level = notLevel
	case "-", "+", "~":
		level = signLevel
	case "await":
		level = awaitLevel
	}
	if level < loosest {
		return p.primary()
	}
	p.deepen()
	op := p.next()
	value := p.binary(level)
	return &Unary{p.from(int(op.start)), op.text, value}
}

// primary parses an atom with its attributes, calls and subscripts.
func (p *parser) primary() Node {
	start := p.start()
	for node := p.atom(); ; p.deepen() {
		switch p.tok.text {
		case ".":
			p.next()
			name := p.identifier()
			attribute := p.attributes.new()
			*attribute = Attribute{p.from(start), node, name}
			node = attribute
		case "(":
			args, keywords := p.arguments()
			call := p.calls.new()
			*call = Call{p.from(start), node, args, keywords}
			node = call
		case "[":
			index := p.indexes()
			node = &Subscript{p.from(start), node, index}
		default:
			return node
		}
	}
}

func (p *parser) atom() Node {
	switch p.tok.kind {
	case identifier:
		return p.name()
	case literal, formatStart:
		return p.strings()
	case number:
		t := p.next()
		return &Number{located{t.span()}, t.text}
	default:
	}
	switch p.tok.text {
	case "True", "False", "None", "...":
		t := p.next()
		return &Constant{located{t.span()}, t.text}
	case "(":
		return p.parentheses()
	case "[":
		return p.squareBrackets()
	case "{":
		return p.braces()
	}
	p.unexpected()
	return nil
}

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

// arguments parses the parentheses of a call or a class.
func (p *parser) arguments() (args []Node, keywords []*Keyword) {
	p.next()
	base := len(p.stack)
	for !p.is(")") {
		if p.is("**") || p.tok.kind == identifier && p.peek().text == "=" {
			keywords = append(keywords, p.keyword(keywords))
		} else {
			p.push(p.positional(len(keywords) > 0))
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(")")
	return p.take(base), keywords
}

func (p *parser) positional(afterKeyword bool) Node {
	start, starred := p.start(), p.is("*")
	arg := p.item()
	switch {
	case p.startsClause():
		return p.comprehension(start, nil, arg, "")
	case afterKeyword && !starred && (p.is(",") || p.is(")")):
		fail(arg.Span(), message.New("a positional argument follows a keyword argument"))
	}
	return arg
}

func (p *parser) keyword(earlier []*Keyword) *Keyword {
	start, name := p.start(), ""
	if !p.accept("**") {
		name = p.identifier()
		recent := earlier[max(0, len(earlier)-50):] // keeps a huge call from taking quadratic time
		if slices.ContainsFunc(recent, func(k *Keyword) bool { return k.Name == name }) {
			fail(p.last, message.New("the keyword argument %s is repeated", p.describe(p.last)))
		}
		p.next()
	}
	value := p.expression()
	return &Keyword{p.from(start), name, value}
}

// params parses the parameters of a function up to and with ")", or those of a lambda up to and with ":".
func (p *parser) params(closing string) (params []*Param) {
	keywordOnly, hasDefault := false, false
	for !p.is(closing) {
		switch {
		case p.accept("/"):
		case p.is("*") && p.peek().text == ",":
			p.next()
			keywordOnly = true
		default:
			param := p.param(closing == ")")
			param.KeywordOnly = keywordOnly && param.Stars == 0
			keywordOnly = keywordOnly || param.Stars > 0
			if hasDefault && param.Default == nil && !keywordOnly {
				fail(param.span, message.New("a parameter without a default follows one that has a default"))
			}
			hasDefault = param.Default != nil
			params = append(params, param)
		}
		if !p.accept(",") {
			break
		}
	}
	p.expect(closing)
	return params
}

func (p *parser) param(annotated bool) *Param {
	start, param := p.start(), &Param{}
	if p.is("*") || p.is("**") {
		param.Stars = len(p.next().text)
	}
	param.Name = p.boundName()
	if annotated && p.accept(":") {
		param.Annotation = p.starred()
	}
	if p.accept("=") {
		param.Default = p.starred()
	}
	param.located = p.from(start)
	return param
}
