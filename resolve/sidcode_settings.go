package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// sidCodePolicy is what sid-code's settings, all joined, say about skills.
type sidCodePolicy struct {
	project      settings // where an allow rule is added
	disabled     map[string]Place
	rules        []skillRule
	lock         *bar   // on user and project skills
	pluginLock   *bar   // on plugins that come from no marketplace
	marketplaces *Place // an empty list of allowed marketplaces
	trustsAll    *Place
}

// skillRule is a permission rule for one skill or, without an ID, for all.
type skillRule struct {
	effect, id string
	at         Place
}

// ruleEffects are in the order in which they decide.
var ruleEffects = []string{"deny", "ask", "allow"}

func sidCodeSettings(s *setup) []settings {
	all := []settings{
		s.readSettings(jsonFormat, userLayer, sidCodeHome(s), "settings.json"),
		s.readSettings(jsonFormat, projectLayer, s.Launch, ".sid-code", "settings.json"),
		s.readSettings(jsonFormat, projectLayer, s.Launch, ".sid-code", "settings.local.json"),
	}
	system := sidCodeSystem(s)
	managed := system
	if system == "" || !s.View.Exists(under(system, "managed-settings.json")) {
		managed = sidCodeHome(s)
	}
	return append(all, s.managedSettings(managed, system)...)
}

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

func readSidCodeSettings(s *setup) *sidCodePolicy {
	all := sidCodeSettings(s)
	p := &sidCodePolicy{project: all[1], disabled: map[string]Place{}}
	for _, f := range all {
		for _, id := range f.strings(f.root.Get("disabledSkills"), "disabledSkills") {
			p.disabled[strings.ToLower(id.Text)] = f.at(id.Span)
			f.mention(id, id.Text, true)
		}
		p.readRules(f)
		p.readLocks(f)
		switch trust, ok := f.root.Pair("trustProjectExtensions"); {
		case ok && f.layer == projectLayer && trust.Value.IsBool(true):
			f.note(trust.Key.Span, Note{
				Kind: "setting-ignored", Impact: Alters, Effect: "ignore trustProjectExtensions here",
				Cause: "a project cannot trust itself", Advice: "Remove it, or set it in your own settings.",
			})
		case ok && f.layer != projectLayer:
			if p.trustsAll = nil; trust.Value.IsBool(true) {
				p.trustsAll = new(f.at(trust.Span()))
			}
		}
	}
	sortRules(p.rules)
	return p
}

func sortRules(rules []skillRule) {
	slices.SortStableFunc(rules, func(a, b skillRule) int {
		return slices.Index(ruleEffects, a.effect) - slices.Index(ruleEffects, b.effect)
	})
}

func (p *sidCodePolicy) readLocks(f settings) {
	if lock := locksSkills(f); lock != nil {
		p.lock = lock
	}
	if extensions := f.root.Get("policyLimits", "extensions"); extensions.Get("allowed").IsBool(false) {
		p.lock = &bar{"locks out user and project skills", f.setting(f.root.Get("policyLimits"), "extensions")}
	}
	for _, key := range []string{"strictPluginOnlyCustomization", "strictKnownMarketplaces"} {
		switch lock := f.root.Get(key); {
		case lock.IsBool(true) || len(lock.Elements()) > 0:
			p.pluginLock = &bar{"allows only plugins from a marketplace", f.setting(f.root, key)}
		case lock.Is(tree.List) && key == "strictKnownMarketplaces":
			p.marketplaces = new(f.setting(f.root, key))
		}
	}
}

func (p *sidCodePolicy) readRules(f settings) {
	var own []skillRule
	for _, effect := range ruleEffects {
		for _, entry := range f.root.Get("permissions", effect).Elements() {
			id, ok := sidCodeRuleID(entry.Str())
			if !ok {
				continue
			}
			never := Note{Kind: "permission-overridden", Impact: Alters, Effect: "never apply this rule"}
			if strings.ContainsAny(id, "*?") {
				never.Cause, never.Advice = "a skill rule takes no glob", "Name each skill, or write Skill(*) for all."
				f.note(entry.Span, never)
				continue
			}
			if first, ok := decidingRule(own, id, strings.EqualFold); ok && first.effect != effect {
				never.Cause, never.Advice = first.effect+" goes before "+effect+", and "+f.cite(first.at)+" covers it", "Remove one of them."
				never.Related = []Place{{f.path, first.at.Span, "wins"}}
				f.note(entry.Span, never)
			}
			own = append(own, skillRule{effect, id, f.at(entry.Span)})
			f.mention(entry, id, true)
		}
	}
	p.rules = append(p.rules, own...)
}

// sidCodeRuleID reads Skill, Skill(*), Skill(name) and skill:name.
func sidCodeRuleID(rule string) (id string, ok bool) {
	rule = strings.TrimSpace(rule)
	if len(rule) < len("skill") || !strings.EqualFold(rule[:len("skill")], "skill") {
		return "", false
	}
	switch rest := rule[len("skill"):]; {
	case rest == "" || rest == "(*)":
		return "", true
	case rest[0] == ':' && len(rest) > 1:
		return rest[1:], true
	case rest[0] == '(' && len(rest) > 2 && strings.HasSuffix(rest, ")"):
		return strings.TrimSpace(rest[1 : len(rest)-1]), true
	default:
		return "", false
	}
}

// decidingRule returns the first of the sorted rules that matches an ID.
func decidingRule(rules []skillRule, id string, matches func(rule, id string) bool) (skillRule, bool) {
	if i := slices.IndexFunc(rules, func(r skillRule) bool { return r.id == "" || matches(r.id, id) }); i >= 0 {
		return rules[i], true
	}
	return skillRule{}, false
}

func (p *sidCodePolicy) govern(v *Verdict) {
	if at, ok := p.disabled[strings.ToLower(v.ID)]; ok {
		v.hideBy(at, "is in disabledSkills")
		return
	}
	v.await()
	if v.Reason == "" && v.source.layer == projectLayer && p.trustsAll == nil {
		v.Reason = "if the file is trusted"
	}
	switch rule, _ := decidingRule(p.rules, v.ID, strings.EqualFold); rule.effect {
	case "deny":
		v.refuseBy(rule.at)
	case "ask":
		v.Approval = true
		v.ruled(rule.at, "is an ask rule", "ask before it runs /"+v.ID+", and refuse a call by the model")
	case "allow":
		v.Approval = false
		v.ruled(rule.at, "allows it", "")
	default:
		if v.Approval {
			v.notes = append(v.notes, p.approvalNote(v))
		}
	}
}

func (p *sidCodePolicy) approvalNote(v *Verdict) Note {
	r, rule := v.reading, "Skill("+v.ID+")"
	note := Note{
		Kind: "approval-needed", Span: r.keySpan(r.sensitive[0]), Impact: Alters, Effect: "refuse when the model calls this skill",
		Cause:  "setting " + text.Join(r.sensitive, "and") + " makes it need approval",
		Advice: "Remove what it can do without, or allow " + rule + " in the settings.",
	}
	if r.is("disable-model-invocation", true) {
		note.Impact, note.Effect, note.Advice = Advice, "ask before it runs /"+v.ID, ""
	}
	for _, key := range r.sensitive {
		note.Fixes = append(note.Fixes, r.removal(key)...)
	}
	note.Fixes = append(note.Fixes, p.project.allowing(rule)...)
	return note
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
