package python

import (
	"slices"

	"skillsp/internal/message"
)

// This file parses the arguments of calls and the parameters of functions.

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
