package resolve

import (
	"strings"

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
			f.checkOverridden(own, entry, effect, id, strings.EqualFold)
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
	if r.is(manualKey, true) {
		note.Impact, note.Effect, note.Advice = Advice, "ask before it runs /"+v.ID, ""
	}
	for _, key := range r.sensitive {
		note.Fixes = append(note.Fixes, r.removal(key)...)
	}
	note.Fixes = append(note.Fixes, p.project.allowing(rule)...)
	return note
}
