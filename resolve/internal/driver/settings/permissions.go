package settings

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// This file reads the settings of the runtimes that write a permission as Skill(name).

// Rule is a permission rule for one skill or, without an ID, for all.
type Rule struct {
	Effect, ID string
	At         driver.Place
}

// Effects are in order of precedence.
var Effects = []string{"deny", "ask", "allow"}

// ReadManaged reads managed-settings.json in one folder and its drop-in files in another.
func ReadManaged(s *driver.Setup, dir, dropIns string) []File {
	all := []File{Read(s, JSON, driver.ManagedLayer, dir, "managed-settings.json")}
	dropIns = driver.Under(dropIns, "managed-settings.d")
	for _, name := range s.NamesIn(dropIns) {
		if strings.HasSuffix(name, ".json") {
			all = append(all, Read(s, JSON, driver.ManagedLayer, dropIns, name))
		}
	}
	return all
}

// LocksSkills returns the exclusion that strictPluginOnlyCustomization puts on skills, or nil.
func LocksSkills(f File) *driver.Exclusion {
	return locks(f, "skills", message.New("blocks user and project skills"))
}

// LocksCommands is LocksSkills for commands.
func LocksCommands(f File) *driver.Exclusion {
	return locks(f, "commands", message.New("blocks user and project commands"))
}

func locks(f File, kind string, verb message.Message) *driver.Exclusion {
	const key = "strictPluginOnlyCustomization"
	lock := f.Root.Get(key)
	if lock.IsBool(true) || slices.ContainsFunc(lock.Elements(), func(n *tree.Node) bool { return n.Str() == kind }) {
		return &driver.Exclusion{Verb: verb, By: f.Setting(f.Root, key)}
	}
	return nil
}

// SortRules puts rules into order of precedence.
func SortRules(rules []Rule) {
	slices.SortStableFunc(rules, func(a, b Rule) int {
		return slices.Index(Effects, a.Effect) - slices.Index(Effects, b.Effect)
	})
}

// DecidingRule returns the first of the sorted rules that matches an ID.
func DecidingRule(rules []Rule, id string, matches func(rule, id string) bool) (Rule, bool) {
	if i := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == "" || matches(r.ID, id) }); i >= 0 {
		return rules[i], true
	}
	return Rule{}, false
}

// CheckOverridden notes a rule that one of the earlier rules in its file always overrides.
func (f File) CheckOverridden(earlier []Rule, entry *tree.Node, effect, id string, matches func(rule, id string) bool) {
	if first, ok := DecidingRule(driver.Capped(earlier), id, matches); ok && first.Effect != effect {
		f.AddNote(entry.Span, driver.Note{
			Rule: rule.PermissionOverridden, Impact: driver.Alters, Effect: message.New("never apply this rule"),
			Cause:   message.New("%s takes priority over %s, and %s covers it", first.Effect, effect, f.Cite(first.At)),
			Advice:  message.New("Remove one of them."),
			Related: []driver.Place{{Path: f.Path, Span: first.At.Span, Label: message.New("wins")}},
		})
	}
}

// AllowRuleFix returns the fix that adds an allow rule. It grants a permission, so
// it is never a safe one.
func (f File) AllowRuleFix(rule string) []change.Set {
	title := message.New("Allow %s in %s", rule, f.PathOf(f.Path))
	eol := text.EOL(f.Src)
	fresh := strings.Join([]string{"{", `  "permissions": {`, `    "allow": [` + tree.QuoteJSON(rule) + "]", "  }", "}", ""}, eol)
	edits, ok := tree.AppendJSON(f.Src, f.Root, []string{"permissions", "allow"}, tree.QuoteJSON(rule))
	switch {
	case ok:
		return []change.Set{change.Guess(title, f.Path, edits...).Individually()}
	case !f.View.Exists(f.Path):
		return []change.Set{{Title: title, Creates: []change.Create{{Path: f.Path, Text: fresh}}}}
	case f.View.Read(f.Path).Err == nil && strings.TrimSpace(f.Src) == "":
		return []change.Set{change.Guess(title, f.Path, text.Edit{Span: text.At(len(f.Src)), New: fresh}).Individually()}
	default:
		return nil
	}
}
