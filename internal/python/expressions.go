package python

import (
	"slices"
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
