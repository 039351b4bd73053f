package fields

import (
	"slices"

	"skillsp/analysis/workspace"
	"skillsp/analysis/xref"
	"skillsp/internal/message"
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
			if name == "" {
				continue
			}
			help := message.New("Argument %d of the call.", i+1).String()
			variables = append(variables, schema.Variable{Name: "$" + name, Help: help})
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
	_, hasHooks := part.Fields().Lookup("hooks")
	switch {
	case !skill.IsMarkdown(part.Path):
	case offset >= resolve.Document(snapshot.View.Read(part.Path)).BodySpan.Start:
		variables = part.Variables()
	case !hasHooks:
		return nil
	}
	return slices.DeleteFunc(variables, func(v schema.Variable) bool {
		return v.PluginOnly && part.Plugin == "" && part.Kind != resolve.Marketplace
	})
}

// HookVariables returns the variables that a judging runtime sets for a skill's hooks.
func HookVariables(p xref.Page) (found []schema.Variable) {
	for _, v := range p.Owner.Verdicts {
		for _, variable := range v.Runtime.HookVariables() {
			// Outside a plugin, the plugin's folder is the skill's own.
			hasValue := !variable.PluginOnly || p.Owner.Plugin() != "" || variable.Meaning == schema.PluginFolder
			if hasValue && !slices.ContainsFunc(found, func(known schema.Variable) bool { return known.Name == variable.Name }) {
				found = append(found, variable)
			}
		}
	}
	return found
}
