package ide

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema"
)

// aboutSkill gives a skill's verdict, place and description.
func aboutSkill(site *resolve.Site, v *resolve.Verdict) string {
	parts := []string{"**" + v.Runtime.Title + "**: " + code(outcome(site, v))}
	if v.Description != "" {
		parts = append(parts, fenced(text.CodePoints.Cut(v.Description, longestPreview)))
	}
	if v.Path == "" {
		return paragraphs(append(parts, "It is built in.")...)
	}
	return paragraphs(append(parts, code(site.Show(v.Path)))...)
}

// parameterTip explains a parameter, or one of the keys that declare it.
func parameterTip(snapshot *workspace.Snapshot, path string, offset int) (Tip, bool) {
	if ps, u, ok := parameterAt(snapshot, path, offset); ok {
		p, ok := ps.named(u.name)
		return Tip{u.Span, ps.about(p)}, ok
	}
	if ps, ok := parametersAround(snapshot, path); ok && path == ps.declared.Path {
		for _, p := range ps.all() {
			for _, pair := range p.Node.Entries() {
				if help := schema.ParameterHelp(pair.Key.Text); help != "" && pair.Key.Span.Touches(offset) {
					return Tip{pair.Key.Span, help}, true
				}
			}
		}
	}
	return Tip{}, false
}

func (ps parameters) about(p schema.Parameter) string {
	head := code(p.Name) + ": " + code(cmp.Or(p.Type, "string"))
	if p.Get("required").IsBool(true) {
		head += ", required"
	}
	parts := []string{head}
	if p.Description != "" {
		parts = append(parts, fenced(text.CodePoints.Cut(p.Description, longestPreview)))
	}
	return paragraphs(parts...)
}

// placeholders returns the variables and declared arguments that a judging
// runtime replaces in a skill file.
func (p page) placeholders() (found []schema.Variable) {
	for _, v := range p.owner.Verdicts {
		variables := v.Variables()
		for i, name := range v.Arguments() {
			variables = append(variables, schema.Variable{Name: "$" + name, Help: "Argument " + strconv.Itoa(i+1) + " of the call."})
		}
		for _, variable := range variables {
			if p.isSkill() && !slices.ContainsFunc(found, func(known schema.Variable) bool { return known.Name == variable.Name }) {
				found = append(found, variable)
			}
		}
	}
	return found
}

func variableTip(p page, offset int) (Tip, bool) {
	return variableAt(p.doc.Text, p.doc.BodySpan.Start, offset, p.placeholders())
}

// variableAt explains the variable at an offset, in the text from start on.
func variableAt(src string, start, offset int, variables []schema.Variable) (tip Tip, ok bool) {
	for _, variable := range variables {
		from := max(start, offset-len(variable.Name))
		n := strings.Index(src[from:], variable.Name)
		if span := (text.Span{Start: from + n, End: from + n + len(variable.Name)}); n >= 0 && span.Touches(offset) && span.End > tip.Span.End {
			tip, ok = Tip{span, paragraphs(code(variable.Name), variable.Help)}, true
		}
	}
	return tip, ok
}
