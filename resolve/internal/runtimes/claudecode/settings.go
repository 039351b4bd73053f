package claudecode

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/late"
	"skillsp/resolve/internal/driver/plugins"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

// policy is what Claude Code's merged settings say about skills.
type policy struct {
	overrides   map[string]skillOverride
	rules       []settings.Rule
	plugins     map[string]plugins.Switch // by NAME@MARKETPLACE
	lock        *driver.Exclusion         // on user and project skills
	builtInsOff *driver.Exclusion         // on the built-in skills

	share      float64 // the part of the context window that the listing may use; 0 for the default
	perEntry   int     // characters of text; 0 for the default
	noCommands bool    // the commands in a body do not run

	bash          []string // the commands that allow rules name
	skipsApproval bool     // a permission mode may let any command pass
}

type skillOverride struct {
	state string
	at    driver.Place
}

var states = []string{"on", "name-only", "user-invocable-only", "off"}

var plainJSON = &settings.Format{Parse: settings.ParsePlainJSON, AcceptsUTF16LE: true}

func readSettings(s *driver.Setup) *policy {
	disablesBuiltIns := message.New("turns the built-in skills off")
	p := &policy{overrides: map[string]skillOverride{}, plugins: map[string]plugins.Switch{}}
	all := []settings.File{
		settings.Read(s, plainJSON, driver.UserLayer, homeDir(s), "settings.json"),
		settings.Read(s, plainJSON, driver.ProjectLayer, s.Launch, ".claude", "settings.json"),
		settings.Read(s, plainJSON, driver.ProjectLayer, s.Launch, ".claude", "settings.local.json"),
		settings.Read(s, plainJSON, driver.ProjectLayer, s.Project, ".claude", "settings.local.json"),
	}
	for _, f := range append(all, settings.ReadManaged(s, systemDir(s), systemDir(s))...) {
		if !checkOverrides(f) {
			continue
		}
		noteUnreadKeys(f)
		p.readOverrides(f)
		p.readApprovals(f.Root.Get("permissions"))
		p.rules = append(p.rules, readRules(f)...)
		for _, plugin := range f.Root.Get("enabledPlugins").Entries() {
			p.plugins[plugin.Key.Text] = plugins.Switch{At: f.At(plugin.Span()), On: !plugin.Value.IsBool(false)}
		}
		share := settings.NumberOf(f.Root.Get("skillListingBudgetFraction"))
		if share > 0 && share <= 1 {
			p.share = share
		}
		if limit := int(settings.NumberOf(f.Root.Get("skillListingMaxDescChars"))); limit > 0 {
			p.perEntry = limit
		}
		if off := f.Root.Get("disableBundledSkills"); off.Is(tree.Bool) {
			p.builtInsOff = nil
			if off.IsBool(true) {
				p.builtInsOff = &driver.Exclusion{Verb: disablesBuiltIns, By: f.Setting(f.Root, "disableBundledSkills")}
			}
		}
		if off := f.Root.Get("disableSkillShellExecution"); off.Is(tree.Bool) {
			p.noCommands = off.IsBool(true)
		}
		if lock := settings.LocksSkills(f); lock != nil && f.Layer == driver.ManagedLayer {
			p.lock = lock
		}
	}
	if excluded := s.ExcludeIf("CLAUDE_CODE_DISABLE_BUNDLED_SKILLS", disablesBuiltIns); excluded != nil {
		p.builtInsOff = excluded
	}
	settings.SortRules(p.rules)
	return p
}

// checkOverrides reports whether skillOverrides is valid. If it is not, Claude Code ignores the whole file.
func checkOverrides(f settings.File) bool {
	ignored := driver.Note{Rule: rule.SettingsShape, Impact: driver.Drops, Effect: message.New("ignore this file")}
	overrides := f.Root.Get("skillOverrides")
	if overrides != nil && !overrides.Is(tree.Map) {
		ignored.Cause = message.New("skillOverrides is %s, not a map", overrides.Kind.Message())
		f.AddNote(overrides.Span, ignored)
		return false
	}
	valid := true
	for _, pair := range overrides.Entries() {
		state, note := pair.Value, ignored
		if slices.Contains(states, state.Str()) || overrides.Get(pair.Key.Text) != state {
			continue
		}
		valid = false
		note.Cause = message.New("%s is not %s", text.Excerpt(state.Span.In(f.Src)), message.Or(states))
		if near := text.Nearest(state.Str(), states); near != "" {
			note.Advice = message.New("Did you mean %s?", near)
			note.Fixes = []change.Set{
				change.Guess(message.New("Change to %s", near), f.Path, text.Edit{Span: state.Span, New: tree.QuoteJSON(near)}),
			}
		}
		f.AddNote(state.Span, note)
	}
	return valid
}

func (p *policy) readOverrides(f settings.File) {
	for _, pair := range f.Root.Get("skillOverrides").Entries() {
		id := pair.Key.Text
		state := pair.Value.Str()
		p.overrides[id] = skillOverride{state, f.At(pair.Span())}
		f.Mention(pair.Key, id, false)
	}
}

// readRules reads the file's permission rules for skills, and notes those that never apply.
func readRules(f settings.File) []settings.Rule {
	var rules []settings.Rule
	for _, effect := range settings.Effects {
		for _, entry := range f.Root.Get("permissions", effect).Elements() {
			id, ok := ruleID(entry.Str())
			if !ok {
				continue
			}
			f.CheckOverridden(rules, entry, effect, id, ruleCovers)
			rules = append(rules, settings.Rule{Effect: effect, ID: id, At: f.At(entry.Span)})
			if !strings.HasSuffix(id, ":*") {
				f.Mention(entry, strings.TrimSuffix(id, " *"), false)
			}
		}
	}
	return rules
}

// ruleID reads Skill, Skill(*), Skill(name) and Skill(name *).
func ruleID(rule string) (id string, ok bool) {
	if rule == "Skill" || rule == "Skill(*)" {
		return "", true
	}
	id, ok = strings.CutPrefix(rule, "Skill(")
	id, closed := strings.CutSuffix(id, ")")
	return strings.TrimPrefix(id, "/"), ok && closed
}

func ruleCovers(rule, id string) bool {
	for _, wildcard := range []string{" *", ":*"} {
		if prefix, ok := strings.CutSuffix(rule, wildcard); ok {
			return strings.HasPrefix(id, prefix)
		}
	}
	return rule == id
}

func (p *policy) apply(d *driver.Draft) {
	override := p.overrides[d.ID]
	switch {
	case override.state == "" || override.state == "on":
	case d.Source.Layer == driver.PluginLayer:
		d.AddSettingEffect(override.at, message.New("has no effect on a plugin's %s", driver.Noun), message.New("ignore this %s's override", driver.Noun))
	case override.state == "name-only":
		d.AddSettingEffect(override.at, message.New("is in skillOverrides"), message.New("list this %s without its description", driver.Noun))
	default:
		d.HideBy(override.at, message.New("is in skillOverrides"))
	}
	late.AwaitTouch(d)
	rule, _ := settings.DecidingRule(p.rules, d.ID, ruleCovers)
	switch rule.Effect {
	case "deny":
		d.RefuseBy(rule.At)
	case "ask":
		d.Approval = true
		d.AddSettingEffect(rule.At, message.New("is an ask rule"), message.Message{})
	case "allow":
		d.Approval = false
		d.AddSettingEffect(rule.At, message.New("allows it"), message.Message{})
	}
}
