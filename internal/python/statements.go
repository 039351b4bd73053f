package python

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// statement pushes a compound statement, or the simple statements of a line.
func (p *parser) statement() {
	if node := p.compound(); node != nil {
		p.push(node)
		return
	}
	p.simpleLine()
}

func (p *parser) simpleLine() {
	// In Python 3.8, a line may have nothing but a backslash.
	for p.tok.kind != endOfLine {
		node := p.simple()
		p.checkFuture(node)
		p.push(node)
		if !p.accept(";") {
			break
		}
	}
	p.endLine()
}

func (p *parser) endLine() {
	if p.tok.kind != endOfLine {
		p.unexpected()
	}
	p.next()
}

func (p *parser) checkFuture(statement Node) {
	switch n := statement.(type) {
	case *String:
		p.begun = p.begun || p.statements > 0
	case *Import:
		isFuture := n.Module == "__future__" && n.Level == 0
		if isFuture && p.begun {
			fail(n.span, message.New("an import from __future__ must come before all other statements"))
		}
		p.begun = p.begun || n.Module != "__future__"
	default:
		p.begun = true
	}
	p.statements++
}

func (p *parser) simple() Node {
	start, base, word := p.start(), len(p.stack), p.tok.text
	switch word {
	case "import", "from":
		return p.importStatement()
	case "return":
		return p.returnStatement()
	case "pass":
		p.next()
	case "break", "continue":
		if !p.scope.inLoop {
			fail(p.tok.span(), message.New("%q is outside a loop", word))
		}
		p.next()
	case "raise":
		p.next()
		if p.startsExpression() {
			p.pushPair("from")
		}
	case "assert":
		p.next()
		p.pushPair(",")
	case "del":
		p.next()
		p.push(bind(p.tuple((*parser).expression)))
	case "global", "nonlocal":
		p.next()
		for more := true; more; more = p.accept(",") {
			p.push(p.boundName())
		}
	default:
		if word != "type" || p.peek().kind != identifier {
			return p.assignment()
		}
		p.next()
		p.push(p.boundName())
		params := p.typeParams()
		p.stack = append(p.stack, params...)
		p.expect("=")
		p.push(p.expression())
	}
	return &Other{p.from(start), word, p.take(base)}
}

// pushPair pushes an expression, and a second one if a separator follows.
func (p *parser) pushPair(separator string) {
	p.push(p.expression())
	if p.accept(separator) {
		p.push(p.expression())
	}
}

func (p *parser) returnStatement() Node {
	if !p.scope.inFunction {
		fail(p.tok.span(), message.New(`"return" is outside a function`))
	}
	start := int(p.next().start)
	var value Node
	if p.startsExpression() {
		value = p.tuple((*parser).starred)
	}
	return &Return{p.from(start), value}
}

// assignment parses an assignment or an expression.
func (p *parser) assignment() Node {
	start, base := p.start(), len(p.stack)
	value, op := p.value(), "="
	var annotation Node
	switch p.tok.text {
	case "=":
		for p.accept("=") {
			p.push(bind(value))
			value = p.value()
		}
	case "+=", "-=", "*=", "/=", "//=", "%=", "@=", "&=", "|=", "^=", "<<=", ">>=", "**=":
		p.push(bind(value))
		op = p.next().text
		value = p.value()
	case ":":
		p.next()
		annotation = p.expression()
		p.push(bind(value))
		value = nil
		if p.accept("=") {
			value = p.value()
		}
	default:
		if name, ok := value.(*Name); ok && name.ID == "print" && p.startsExpression() {
			fail(name.span, message.New("print needs parentheses in Python 3"))
		}
		return value
	}
	assign := p.assigns.new()
	*assign = Assign{p.from(start), p.take(base), op, annotation, value}
	return assign
}

// bind marks the names of a target, and returns it.
func bind(target Node) Node {
	switch n := target.(type) {
	case *Name:
		n.Bound = true
	case *Attribute, *Subscript:
	case *Starred:
		bind(n.Value)
	case *Tuple, *List:
		items, _ := Items(n)
		for _, item := range items {
			bind(item)
		}
	default:
		fail(target.Span(), message.New("only a name, an attribute or an item can be assigned or deleted"))
	}
	return target
}

// target parses an item of a loop's target. It stops before "in".
func (p *parser) target() Node {
	start := p.start()
	if !p.accept("*") {
		return p.binary(bitOrLevel)
	}
	value := p.binary(bitOrLevel)
	return &Starred{p.from(start), value}
}

func (p *parser) importStatement() Node {
	start, statement := p.start(), &Import{From: p.is("from")}
	p.next()
	if statement.From {
		p.importSource(statement)
	}
	enclosed := statement.From && p.accept("(")
	for more := true; more; more = p.accept(",") && !p.is(")") {
		statement.Names = append(statement.Names, p.imported(statement.From))
	}
	if enclosed {
		p.expect(")")
	}
	statement.located = p.from(start)
	p.imports = append(p.imports, statement)
	return statement
}

func (p *parser) importSource(statement *Import) {
	start := p.start()
	for p.is(".") || p.is("...") {
		statement.Level += len(p.next().text)
	}
	if statement.Level == 0 || !p.is("import") {
		statement.Module = p.dottedName()
	}
	statement.ModuleSpan = p.from(start).span
	p.expect("import")
}

func (p *parser) imported(from bool) Imported {
	if from && p.accept("*") {
		return Imported{Name: "*", Span: p.last}
	}
	first := *p.tok
	item := Imported{Name: p.dottedName()}
	item.Span = text.Span{Start: int(first.start), End: p.last.End}
	item.Alias = p.accept("as")
	if item.Alias {
		item.Bound = p.boundName()
	} else {
		item.Bound = &Name{located{first.span()}, first.name(), true}
	}
	return item
}

func (p *parser) dottedName() string {
	parts := []string{p.identifier()}
	for p.accept(".") {
		parts = append(parts, p.identifier())
	}
	return strings.Join(parts, ".")
}
