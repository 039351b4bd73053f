package views

import (
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
	"skillsp/schema"
	"skillsp/server/internal/describe"
	"skillsp/server/internal/fields"
)

// parameterTip explains a parameter, or one of the keys that declare it.
func parameterTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	if ps, u, ok := xref.ParameterAt(snapshot, path, offset); ok {
		p, ok := ps.Named(u.Name)
		return Tip{u.Span, describe.Parameter(p)}, ok
	}
	if ps, ok := xref.ParametersAround(snapshot, path); ok && path == ps.Declared.Path {
		for _, p := range ps.All() {
			for _, pair := range p.Node.Entries() {
				if help := schema.ParameterHelp(pair.Key.Text); help != "" && pair.Key.Span.Touches(offset) {
					return Tip{pair.Key.Span, help}, true
				}
			}
		}
	}
	return Tip{}, false
}

func variableTip(p xref.Page, offset int) (Tip, bool) {
	return variableAt(p.Doc.Text, p.Doc.BodySpan.Start, offset, fields.Placeholders(p))
}

// variableAt explains the variable at an offset, in the text from start on.
func variableAt(src string, start, offset int, variables []schema.Variable) (tip Tip, ok bool) {
	for _, variable := range variables {
		from := max(start, offset-len(variable.Name))
		n := strings.Index(src[from:], variable.Name)
		span := text.Span{Start: from + n, End: from + n + len(variable.Name)}
		if n >= 0 && span.Touches(offset) && span.End > tip.Span.End {
			tip, ok = Tip{span, describe.Paragraphs(text.CodeSpan(variable.Name), variable.Help)}, true
		}
	}
	return tip, ok
}

// tagTip explains a tag or a helper call, where a judging runtime follows them.
func tagTip(p xref.Page, offset int) (Tip, bool) {
	if !p.FollowsTags() {
		return Tip{}, false
	}
	for _, tag := range p.Doc.Body().Tags {
		if construct, ok := schema.Tag(tag.Name); ok && tag.NameSpan.Touches(offset) {
			return Tip{tag.NameSpan, describe.Paragraphs(text.CodeBlock(construct.Usage), construct.Help)}, true
		}
	}
	for _, call := range p.Doc.Body().Calls {
		if construct, ok := schema.Helper(call.Helper); ok && call.HelperSpan.Touches(offset) {
			return Tip{call.HelperSpan, describe.Paragraphs(text.CodeBlock(construct.Usage), construct.Help)}, true
		}
	}
	return Tip{}, false
}
