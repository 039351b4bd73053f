package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// This file holds the settings of the runtimes that write a permission as Skill(name).

// skillRule is a permission rule for one skill or, without an ID, for all.
type skillRule struct {
	effect, id string
	at         Place
}

// ruleEffects are in the order in which they decide.
var ruleEffects = []string{"deny", "ask", "allow"}

// managedSettings reads managed-settings.json in one folder and its drop-in files in another.
func (s *setup) managedSettings(dir, dropIns string) []settings {
	all := []settings{s.readSettings(jsonFormat, managedLayer, dir, "managed-settings.json")}
	dropIns = under(dropIns, "managed-settings.d")
	for _, name := range s.namesIn(dropIns) {
		if strings.HasSuffix(name, ".json") {
			all = append(all, s.readSettings(jsonFormat, managedLayer, dropIns, name))
		}
	}
	return all
}

// locksSkills reads strictPluginOnlyCustomization.
func locksSkills(f settings) *bar {
	const key = "strictPluginOnlyCustomization"
	lock := f.root.Get(key)
	if lock.IsBool(true) || slices.ContainsFunc(lock.Elements(), func(n *tree.Node) bool { return n.Str() == "skills" }) {
		return &bar{"locks out user and project skills", f.setting(f.root, key)}
	}
	return nil
}

func sortRules(rules []skillRule) {
	slices.SortStableFunc(rules, func(a, b skillRule) int {
		return slices.Index(ruleEffects, a.effect) - slices.Index(ruleEffects, b.effect)
	})
}

// decidingRule returns the first of the sorted rules that matches an ID.
func decidingRule(rules []skillRule, id string, matches func(rule, id string) bool) (skillRule, bool) {
	if i := slices.IndexFunc(rules, func(r skillRule) bool { return r.id == "" || matches(r.id, id) }); i >= 0 {
		return rules[i], true
	}
	return skillRule{}, false
}

// checkOverridden notes a rule that one of the earlier rules in its file always beats.
func (f settings) checkOverridden(earlier []skillRule, entry *tree.Node, effect, id string, matches func(rule, id string) bool) {
	if first, ok := decidingRule(Few(earlier), id, matches); ok && first.effect != effect {
		f.note(entry.Span, Note{
			Kind: "permission-overridden", Impact: Alters, Effect: "never apply this rule",
			Cause: first.effect + " goes before " + effect + ", and " + f.cite(first.at) + " covers it", Advice: "Remove one of them.",
			Related: []Place{{f.path, first.at.Span, "wins"}},
		})
	}
}

// allowing returns the fix that adds an allow rule. It grants a permission, so
// it is never a safe one.
func (f settings) allowing(rule string) []change.Set {
	title, eol := "Allow "+rule+" in "+f.Show(f.path), text.EOL(f.src)
	fresh := strings.Join([]string{"{", `  "permissions": {`, `    "allow": [` + tree.QuoteJSON(rule) + "]", "  }", "}", ""}, eol)
	switch edits, ok := tree.AppendJSON(f.src, f.root, []string{"permissions", "allow"}, tree.QuoteJSON(rule)); {
	case ok:
		return []change.Set{change.Guess(title, f.path, edits...)}
	case !f.View.Exists(f.path):
		return []change.Set{{Title: title, Creates: []change.Create{{Path: f.path, Text: fresh}}}}
	case f.View.Read(f.path).Err == nil && strings.TrimSpace(f.src) == "":
		return []change.Set{change.Guess(title, f.path, text.Edit{Span: text.At(len(f.src)), New: fresh})}
	default:
		return nil
	}
}
