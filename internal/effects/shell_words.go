package effects

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/memo"
)

// words expands the words of a command. A variable without quotes is split at its spaces.
func (r shellReader) words(all []*syntax.Word) (words []value) {
	for _, w := range all {
		v := r.word(w)
		if _, isBare := w.Parts[0].(*syntax.ParamExp); isBare && len(w.Parts) == 1 {
			v = r.split(v)
		}
		words = append(words, v)
	}
	return words
}

// split turns the texts that have spaces into lists.
func (m *machine) split(v value) value {
	if !slices.ContainsFunc(v.texts, func(s string) bool { return strings.ContainsAny(s, " \n") }) {
		return v
	}
	all := nothing
	for _, s := range v.texts {
		var fields []value
		for field := range strings.FieldsSeq(s) {
			fields = append(fields, v.with(field))
		}
		m.spend(len(fields))
		all = m.union(all, listOf(fields...))
	}
	return all
}

func (r shellReader) word(w *syntax.Word) value {
	if w == nil {
		return textOf("")
	}
	return r.parts(w.Parts, "")
}

// parts expands the parts of a word. A backslash escapes only the given characters, or any if there are none.
func (r shellReader) parts(all []syntax.WordPart, escaped string) value {
	if !r.enter() {
		return value{}
	}
	defer r.leave()
	parts := make([]value, 0, len(all))
	for _, part := range all {
		var v value
		switch n := part.(type) {
		case *syntax.Lit:
			v = textOf(unescape(n.Value, escaped))
		case *syntax.SglQuoted:
			v = textOf(n.Value)
			if n.Dollar && strings.Contains(n.Value, `\`) {
				v = value{}
			}
		case *syntax.DblQuoted:
			v = r.parts(n.Parts, "$`\\\"\n")
		case *syntax.ParamExp:
			v = r.parameter(n)
		case *syntax.CmdSubst:
			r.isolated(func() { v = r.statements(n.Stmts, nothing) })
			v.none = false
		case *syntax.ProcSubst:
			r.isolated(func() { v = opaque(r.statements(n.Stmts, nothing)) })
		default:
			r.nested(n)
		}
		if v.only() != "" || len(all) == 1 || len(parts) == 0 && isVariable(part) {
			parts = append(parts, v)
		}
	}
	return r.concat(parts...)
}

func isVariable(part syntax.WordPart) bool {
	if quoted, ok := part.(*syntax.DblQuoted); ok {
		return len(quoted.Parts) > 0
	}
	_, ok := part.(*syntax.ParamExp)
	return ok
}

func unescape(s, escaped string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (escaped == "" || strings.IndexByte(escaped, s[i+1]) >= 0) {
			i++
		}
		out.WriteByte(s[i])
	}
	return out.String()
}

func (r shellReader) parameter(n *syntax.ParamExp) value {
	if n.Param == nil {
		return value{}
	}
	v := r.variable(n.Param.Value)
	if n.Index != nil {
		r.nested(n.Index)
		index, _ := n.Index.(*syntax.Word)
		isWhole := index != nil && (index.Lit() == "@" || index.Lit() == "*")
		if !isWhole && len(v.lists) > 0 {
			v = r.element(v)
		}
	}
	switch {
	case n.Repl != nil:
		r.word(n.Repl.Orig)
		if with := r.word(n.Repl.With); with.only() == "~" {
			return v // it expands a tilde, or puts one in
		}
		return opaque(v)
	case n.Excl || n.Length || n.Slice != nil || len(n.Modifiers) > 0:
		return opaque(v)
	case n.Exp == nil:
		return v
	}
	operand := r.word(n.Exp.Word)
	switch n.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		return r.orDefault(v, operand)
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		v = r.orDefault(v, operand)
		r.assign(n.Param.Value, v)
		return v
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return r.union(textOf(""), operand)
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return v
	case syntax.RemSmallSuffix:
		if operand.only() == "/*" {
			return r.parent(v)
		}
		if operand.only() == "/" {
			return v
		}
	}
	return opaque(v)
}

// orDefault returns v if it is known to be set, and otherwise either value.
func (m *machine) orDefault(v, fallback value) value {
	switch s := v.only(); {
	case s == "":
		return fallback
	case strings.HasPrefix(s, "$"): // a folder that the environment may name
		return fallback
	case s != unknown:
		return v
	}
	return m.union(v, fallback)
}

func (r shellReader) variable(name string) value {
	if name == "0" || name == "BASH_SOURCE" {
		if r.unit.name != "" && name != "0" {
			return textOf(root + "/" + r.unit.name)
		}
		return r.ownPath()
	}
	if name == "*" {
		name = parameters
	}
	if position, err := strconv.Atoi(name); err == nil && position > 0 {
		all, _ := r.lookup(parameters)
		return r.item(all, position-1)
	}
	if v, ok := r.lookup(name); ok {
		return v
	}
	return environment(name)
}

// hereDocument returns the text of a here-document, and its lines.
func (r shellReader) hereDocument(n *syntax.Redirect) (value, *unit) {
	if n.Hdoc == nil {
		return textOf(""), nil
	}
	body := textOf(n.Hdoc.Lit())
	if isQuoted := n.Word.Lit() == "" || strings.Contains(n.Word.Lit(), `\`); !isQuoted {
		body = r.parts(n.Hdoc.Parts, "$`\\")
	}
	if n.Op == syntax.DashHdoc {
		body = r.mapped(body, func(s string) string { return leadingTabs().ReplaceAllString(s, "") })
	}
	body.line = 0
	r.at(int(n.Hdoc.End().Offset()))
	last := r.line
	r.at(int(n.Hdoc.Pos().Offset()))
	return body, &unit{first: r.line, last: last}
}

var leadingTabs = memo.Regexp(`(?m)^\t+`)
