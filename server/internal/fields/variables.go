package fields

import (
	"slices"
	"strconv"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/resolve"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Placeholders returns the variables and declared arguments that a judging
// runtime replaces in a skill file.
func Placeholders(p xref.Page) (found []schema.Variable) {
	for _, v := range p.Owner.Verdicts {
		variables := v.Variables()
		for i, name := range v.Arguments() {
			variables = append(variables, schema.Variable{Name: "$" + name, Help: "Argument " + strconv.Itoa(i+1) + " of the call."})
		}
		for _, variable := range variables {
			if p.IsSkill() && !slices.ContainsFunc(found, func(known schema.Variable) bool { return known.Name == variable.Name }) {
				found = append(found, variable)
			}
		}
	}
	return found
}

// PartVariables returns those that have a value at an offset: in a body the
// runtime replaces some, and for a hook it sets others.
func PartVariables(snapshot *workspace.Snapshot, part resolve.Part, offset int) []schema.Variable {
	variables := part.Runtime.HookVariables()
	if skill.IsMarkdown(part.Path) && offset >= resolve.Document(snapshot.View.Read(part.Path)).BodySpan.Start {
		variables = part.Variables()
	}
	return slices.DeleteFunc(variables, func(v schema.Variable) bool {
		return v.PluginOnly && part.Plugin == "" && part.Kind != resolve.Marketplace
	})
}
