package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillsp/internal/text"
)

// Word is one argument.
type Word struct {
	Span      text.Span
	Text      string     // without quotes and escapes; variables and substitutions stay as written
	Variables []Variable // those that the shell expands, so none between single quotes
	Computed  bool       // it contains a substitution, or a variable with an operator such as :-
}

// Variable is a place where the shell puts in a variable's value.
type Variable struct {
	Name           string
	Span           text.Span
	Braced, Quoted bool
	Operated       bool // it has an operator, such as a default value
}

func (r *reader) word(n *syntax.Word) Word {
	w := Word{Span: r.span(n)}
	var out strings.Builder
	var add func(parts []syntax.WordPart, quoted bool)
	add = func(parts []syntax.WordPart, quoted bool) {
		for _, part := range parts {
			switch p := part.(type) {
			case *syntax.Lit:
				out.WriteString(unescape(p.Value, quoted))
			case *syntax.SglQuoted:
				out.WriteString(p.Value)
			case *syntax.DblQuoted:
				add(p.Parts, true)
			case *syntax.ParamExp:
				v := Variable{Span: r.span(p), Braced: !p.Short, Quoted: quoted}
				if p.Param != nil {
					v.Name = p.Param.Value
				}
				v.Operated = v.Braced && v.Span.In(r.src) != "${"+v.Name+"}"
				w.Variables = append(w.Variables, v)
				w.Computed = w.Computed || v.Operated
				out.WriteString(v.Span.In(r.src))
			default:
				w.Computed = true
				out.WriteString(r.span(p).In(r.src))
			}
		}
	}
	add(n.Parts, false)
	w.Text = out.String()
	return w
}

func unescape(s string, quoted bool) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (!quoted || strings.IndexByte("$`\"\\", s[i+1]) >= 0) {
			i++
		}
		out.WriteByte(s[i])
	}
	return out.String()
}
