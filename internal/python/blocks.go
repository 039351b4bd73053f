package python

import (
	"skillsp/internal/message"
)

// compound parses a statement that has a block. It returns nil if none starts here.
func (p *parser) compound() Node {
	start := p.start()
	if p.accept("async") && !p.is("def") && !p.is("for") && !p.is("with") {
		p.unexpected()
	}
	switch p.tok.text {
	case "@":
		return p.decorated()
	case "def":
		return p.def(start, nil)
	case "class":
		return p.class(nil)
	case "if":
		return p.ifStatement()
	case "for":
		loop := p.forHead()
		loop.Iter = p.tuple((*parser).starred)
		loop.Body, loop.Else = p.loopBlocks()
		loop.located = p.from(start)
		return loop
	case "while":
		p.next()
		test := p.item()
		body, otherwise := p.loopBlocks()
		return &While{p.from(start), test, body, otherwise}
	case "try":
		return p.try()
	case "with":
		return p.with(start)
	case "match":
		// No simple statement ends with a colon.
		if p.line[len(p.line)-2].text == ":" || p.peek().kind == identifier {
			return p.match()
		}
	}
	return nil
}

// block parses a colon and the statements that belong to it.
func (p *parser) block() []Node {
	p.expect(":")
	p.begun = true
	base := len(p.stack)
	if p.tok.kind != endOfLine {
		p.simpleLine()
		return p.take(base)
	}
	p.indented((*parser).statement)
	return p.take(base)
}

// indented parses the end of a line, and each part of the indented lines after it.
func (p *parser) indented(part func(*parser)) {
	p.endLine()
	if p.tok.kind != indent {
		fail(p.last, message.New("an indented block is missing after the colon"))
	}
	p.next()
	p.deepen()
	for p.tok.kind != dedent {
		part(p)
	}
	p.depth--
	p.next()
}

func (p *parser) blockIn(inner scope) []Node {
	outer := p.scope
	p.scope = inner
	body := p.block()
	p.scope = outer
	return body
}

// blockAfter parses a keyword and its block, if they are there.
func (p *parser) blockAfter(keyword string) []Node {
	if !p.accept(keyword) {
		return nil
	}
	return p.block()
}

func (p *parser) loopBlocks() (body, otherwise []Node) {
	body = p.blockIn(scope{inFunction: p.scope.inFunction, inLoop: true})
	return body, p.blockAfter("else")
}

// forHead parses `for target in`.
func (p *parser) forHead() *For {
	p.expect("for")
	target := bind(p.tuple((*parser).target))
	p.expect("in")
	return &For{Target: target}
}

func (p *parser) ifStatement() Node {
	start := int(p.next().start)
	statement := &If{Test: p.item()}
	statement.Body = p.block()
	if p.is("elif") {
		p.deepen()
		statement.Else = []Node{p.ifStatement()}
		p.depth--
	} else {
		statement.Else = p.blockAfter("else")
	}
	statement.located = p.from(start)
	return statement
}

func (p *parser) decorated() Node {
	base := len(p.stack)
	for p.accept("@") {
		p.push(p.item())
		p.endLine()
	}
	start, decorators := p.start(), p.take(base)
	if p.is("class") {
		return p.class(decorators)
	}
	p.accept("async")
	return p.def(start, decorators)
}

func (p *parser) def(start int, decorators []Node) Node {
	p.expect("def")
	def := &Def{Decorators: decorators, Name: p.boundName()}
	def.TypeParams = p.typeParams()
	p.expect("(")
	def.Params = p.params(")")
	if p.accept("->") {
		def.Returns = p.expression()
	}
	def.Body = p.blockIn(scope{inFunction: true})
	def.located = p.from(start)
	return def
}

func (p *parser) class(decorators []Node) Node {
	start := int(p.next().start)
	class := &Class{Decorators: decorators, Name: p.boundName()}
	class.TypeParams = p.typeParams()
	if p.is("(") {
		class.Bases, class.Keywords = p.arguments()
	}
	class.Body = p.blockIn(scope{})
	class.located = p.from(start)
	return class
}

func (p *parser) typeParams() []Node {
	base := len(p.stack)
	if p.accept("[") {
		for more := true; more; more = p.accept(",") && !p.is("]") {
			p.push(p.param(true))
		}
		p.expect("]")
	}
	return p.take(base)
}

func (p *parser) try() Node {
	keyword := p.next()
	try := &Try{Body: p.block()}
	for p.is("except") {
		try.Handlers = append(try.Handlers, p.handler())
	}
	if try.Handlers != nil {
		try.Else = p.blockAfter("else")
	}
	try.Finally = p.blockAfter("finally")
	if try.Handlers == nil && try.Finally == nil {
		fail(keyword.span(), message.New(`"try" has no "except" or "finally"`))
	}
	try.located = p.from(int(keyword.start))
	return try
}

func (p *parser) handler() *Handler {
	start, handler := int(p.next().start), &Handler{}
	if p.accept("*") || p.startsExpression() {
		handler.Type = p.tuple((*parser).expression)
		if p.accept("as") {
			handler.Name = p.boundName()
		}
	}
	handler.Body = p.block()
	handler.located = p.from(start)
	return handler
}

func (p *parser) with(start int) Node {
	p.next()
	with := &With{}
	enclosed := p.enclosesAs() && p.accept("(")
	for more := true; more; more = p.accept(",") && !p.is(")") {
		item := WithItem{Value: p.item()}
		if p.accept("as") {
			item.Target = bind(p.target())
		}
		with.Items = append(with.Items, item)
	}
	if enclosed {
		p.expect(")")
	}
	with.Body = p.block()
	with.located = p.from(start)
	return with
}

// enclosesAs reports whether a bracket opens here that has an "as" in it, so that it is not an expression.
func (p *parser) enclosesAs() bool {
	depth := 0
	for _, t := range p.line[p.index:] {
		depth += nesting(t.text)
		if depth == 0 || t.text == "as" {
			return depth > 0
		}
	}
	return false
}

// nesting returns 1 for an opening bracket, -1 for a closing one, and otherwise 0.
func nesting(word string) int {
	switch word {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

func (p *parser) match() Node {
	start, base := int(p.next().start), len(p.stack)
	p.push(p.tuple((*parser).item))
	p.expect(":")
	p.indented((*parser).pushCase)
	return &Other{p.from(start), "match", p.take(base)}
}

func (p *parser) pushCase() {
	start, base := p.start(), len(p.stack)
	p.expect("case")
	p.push(p.pattern())
	if p.accept("if") {
		p.push(p.item())
	}
	body := p.block()
	p.stack = append(p.stack, body...)
	p.push(&Other{p.from(start), "case", p.take(base)})
}

// pattern collects the names and values of a pattern, without checking how they are arranged.
func (p *parser) pattern() Node {
	start, base := p.start(), len(p.stack)
	if p.is(":") || p.is("if") {
		p.unexpected()
	}
	for depth := 0; p.tok.kind != endOfLine && (depth > 0 || !p.is(":") && !p.is("if")); {
		switch next := p.peek().text; {
		case p.tok.kind == identifier && (next == "." || next == "("):
			p.push(p.patternValue())
		case p.tok.kind == identifier && next != "=" && !p.is("_"):
			p.push(p.boundName())
		case p.tok.kind == literal, p.tok.kind == formatStart, p.tok.kind == number:
			p.push(p.atom())
		default:
			depth += nesting(p.next().text)
		}
	}
	return &Other{p.from(start), "pattern", p.take(base)}
}

func (p *parser) patternValue() Node {
	start, depth := p.start(), p.depth
	var node Node = p.name()
	for p.accept(".") {
		p.deepen()
		name := p.identifier()
		node = &Attribute{p.from(start), node, name}
	}
	p.depth = depth
	return node
}
