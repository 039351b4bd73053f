package resolve

import (
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// claudeCodePolicy is what Claude Code's settings, all joined, say about skills.
type claudeCodePolicy struct {
	overrides map[string]claudeCodeOverride
	rules     []skillRule
	plugins   map[string]*bar // by NAME@MARKETPLACE; nil if it is enabled
	lock      *bar            // on user and project skills
	unbundled *bar            // on the built-in skills
}

type claudeCodeOverride struct {
	state string
	at    Place
}

var claudeCodeStates = []string{"on", "name-only", "user-invocable-only", "off"}

var claudeCodeJSON = &format{parsePlainJSON}

func readClaudeCodeSettings(s *setup) *claudeCodePolicy {
	const unbundles = "turns the built-in skills off"
	p := &claudeCodePolicy{overrides: map[string]claudeCodeOverride{}, plugins: map[string]*bar{}}
	s.allowance.nameOnly = map[string]bool{}
	all := []settings{
		s.readSettings(claudeCodeJSON, userLayer, claudeCodeHome(s), "settings.json"),
		s.readSettings(claudeCodeJSON, projectLayer, s.Launch, ".claude", "settings.json"),
		s.readSettings(claudeCodeJSON, projectLayer, s.Launch, ".claude", "settings.local.json"),
		s.readSettings(claudeCodeJSON, projectLayer, s.Project, ".claude", "settings.local.json"),
	}
	for _, f := range append(all, s.managedSettings(claudeCodeSystem(s), claudeCodeSystem(s))...) {
		if !checkClaudeCodeOverrides(f) {
			continue
		}
		p.readOverrides(f)
		p.rules = append(p.rules, claudeCodeRules(f)...)
		for _, plugin := range f.root.Get("enabledPlugins").Entries() {
			if p.plugins[plugin.Key.Text] = nil; plugin.Value.IsBool(false) {
				p.plugins[plugin.Key.Text] = &bar{"turns its plugin off", f.at(plugin.Span())}
			}
		}
		if share := numberOf(f.root.Get("skillListingBudgetFraction")); share > 0 && share <= 1 {
			s.allowance.share = share
		}
		if most := int(numberOf(f.root.Get("skillListingMaxDescChars"))); most > 0 {
			s.allowance.perEntry = most
		}
		if off := f.root.Get("disableBundledSkills"); off.Is(tree.Bool) {
			if p.unbundled = nil; off.IsBool(true) {
				p.unbundled = &bar{unbundles, f.setting(f.root, "disableBundledSkills")}
			}
		}
		if off := f.root.Get("disableSkillShellExecution"); off.Is(tree.Bool) {
			s.noCommands = off.IsBool(true)
		}
		if lock := locksSkills(f); lock != nil && f.layer == managedLayer {
			p.lock = lock
		}
	}
	if barred := s.barIf("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS", unbundles); barred != nil {
		p.unbundled = barred
	}
	sortRules(p.rules)
	return p
}

// numberOf returns the value of a number, and 0 for anything else.
func numberOf(n *tree.Node) float64 {
	if !n.Is(tree.Number) {
		return 0
	}
	value, _ := strconv.ParseFloat(n.Text, 64)
	return value
}

// checkClaudeCodeOverrides reports whether skillOverrides is sound. If not, the whole file is void.
func checkClaudeCodeOverrides(f settings) bool {
	void := Note{Kind: "settings-shape", Impact: Drops, Effect: "ignore this file"}
	overrides := f.root.Get("skillOverrides")
	if overrides != nil && !overrides.Is(tree.Map) {
		void.Cause = "skillOverrides is " + overrides.Kind.String() + ", not a map"
		f.note(overrides.Span, void)
		return false
	}
	sound := true
	for _, pair := range overrides.Entries() {
		state, note := pair.Value, void
		if slices.Contains(claudeCodeStates, state.Str()) || overrides.Get(pair.Key.Text) != state {
			continue
		}
		sound, note.Cause = false, text.Excerpt(state.Span.In(f.src))+" is not "+text.Join(claudeCodeStates, "or")
		if near := text.Nearest(state.Str(), claudeCodeStates); near != "" {
			note.Advice = "Did you mean " + near + "?"
			note.Fixes = []change.Set{change.Guess("Change to "+near, f.path, text.Edit{Span: state.Span, New: tree.QuoteJSON(near)})}
		}
		f.note(state.Span, note)
	}
	return sound
}

func (p *claudeCodePolicy) readOverrides(f settings) {
	for _, pair := range f.root.Get("skillOverrides").Entries() {
		id, state := pair.Key.Text, pair.Value.Str()
		p.overrides[id], f.allowance.nameOnly[id] = claudeCodeOverride{state, f.at(pair.Span())}, state == "name-only"
		f.mention(pair.Key, id, false)
	}
}

// claudeCodeRules reads the file's permission rules for skills, and notes those that never apply.
func claudeCodeRules(f settings) []skillRule {
	var rules []skillRule
	for _, effect := range ruleEffects {
		for _, entry := range f.root.Get("permissions", effect).Elements() {
			id, ok := claudeCodeRuleID(entry.Str())
			if !ok {
				continue
			}
			f.checkOverridden(rules, entry, effect, id, claudeCodeRuleCovers)
			if rules = append(rules, skillRule{effect, id, f.at(entry.Span)}); !strings.HasSuffix(id, ":*") {
				f.mention(entry, strings.TrimSuffix(id, " *"), false)
			}
		}
	}
	return rules
}

// claudeCodeRuleID reads Skill, Skill(*), Skill(name) and Skill(name *).
func claudeCodeRuleID(rule string) (id string, ok bool) {
	if rule == "Skill" || rule == "Skill(*)" {
		return "", true
	}
	id, ok = strings.CutPrefix(rule, "Skill(")
	id, closed := strings.CutSuffix(id, ")")
	return strings.TrimPrefix(id, "/"), ok && closed
}

func claudeCodeRuleCovers(rule, id string) bool {
	for _, wildcard := range []string{" *", ":*"} {
		if prefix, ok := strings.CutSuffix(rule, wildcard); ok {
			return strings.HasPrefix(id, prefix)
		}
	}
	return rule == id
}

func (p *claudeCodePolicy) govern(v *Verdict) {
	switch override := p.overrides[v.ID]; {
	case override.state == "" || override.state == "on":
	case v.source.layer == pluginLayer:
		v.ruled(override.at, "has no effect on a plugin's skill", "ignore this skill's override")
	case override.state == "name-only":
		v.ruled(override.at, "is in skillOverrides", "list this skill without its text")
	default:
		v.hideBy(override.at, "is in skillOverrides")
	}
	v.await()
	switch rule, _ := decidingRule(p.rules, v.ID, claudeCodeRuleCovers); rule.effect {
	case "deny":
		v.refuseBy(rule.at)
	case "ask":
		v.Approval = true
		v.ruled(rule.at, "is an ask rule", "")
	case "allow":
		v.Approval = false
		v.ruled(rule.at, "allows it", "")
	}
}
