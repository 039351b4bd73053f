package sidcode

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/late"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

// policy is what sid-code's merged settings say about skills.
type policy struct {
	project      settings.File // where an allow permission is added
	disabled     map[string]driver.Place
	rules        []settings.Rule
	lock         *driver.Exclusion // on user and project skills
	commandLock  *driver.Exclusion // on commands
	pluginLock   *driver.Exclusion // on plugins that come from no marketplace
	marketplaces *driver.Place     // an empty list of allowed marketplaces
	trustsAll    *driver.Place
}

func readFiles(s *driver.Setup) []settings.File {
	all := []settings.File{
		settings.Read(s, settings.JSON, driver.UserLayer, homeDir(s), "settings.json"),
		settings.Read(s, settings.JSON, driver.ProjectLayer, s.Launch, ".sid-code", "settings.json"),
		settings.Read(s, settings.JSON, driver.ProjectLayer, s.Launch, ".sid-code", "settings.local.json"),
	}
	system := systemDir(s)
	managed := system
	if system == "" || !s.View.Exists(driver.Under(system, "managed-settings.json")) {
		managed = homeDir(s)
	}
	return append(all, settings.ReadManaged(s, managed, system)...)
}

func readSettings(s *driver.Setup) *policy {
	all := readFiles(s)
	p := &policy{project: all[1], disabled: map[string]driver.Place{}}
	for _, f := range all {
		for _, id := range f.Strings(f.Root.Get("disabledSkills"), "disabledSkills") {
			p.disabled[strings.ToLower(id.Text)] = f.At(id.Span)
			f.Mention(id, id.Text, true)
		}
		p.readRules(f)
		p.readLocks(f)
		trust, ok := f.Root.Pair("trustProjectExtensions")
		switch {
		case ok && f.Layer == driver.ProjectLayer && trust.Value.IsBool(true):
			f.AddNote(trust.Key.Span, driver.Note{
				Rule: rule.SettingIgnored, Impact: driver.Alters, Effect: message.New("ignore trustProjectExtensions here"),
				Cause: message.New("a project cannot trust itself"), Advice: message.New("Remove it, or set it in your own settings."),
			})
		case ok && f.Layer != driver.ProjectLayer:
			p.trustsAll = nil
			if trust.Value.IsBool(true) {
				p.trustsAll = new(f.At(trust.Span()))
			}
		}
	}
	settings.SortRules(p.rules)
	return p
}

func (p *policy) readLocks(f settings.File) {
	if lock := settings.LocksSkills(f); lock != nil {
		p.lock = lock
	}
	if lock := settings.LocksCommands(f); lock != nil {
		p.commandLock = lock
	}
	if limits := f.Root.Get("policyLimits"); limits.Get("custom_commands", "allowed").IsBool(false) {
		p.commandLock = &driver.Exclusion{Verb: message.New("blocks commands"), By: f.Setting(limits, "custom_commands")}
	}
	if extensions := f.Root.Get("policyLimits", "extensions"); extensions.Get("allowed").IsBool(false) {
		p.lock = &driver.Exclusion{
			Verb: message.New("blocks user and project skills"), By: f.Setting(f.Root.Get("policyLimits"), "extensions"),
		}
	}
	for _, key := range []string{"strictPluginOnlyCustomization", "strictKnownMarketplaces"} {
		lock := f.Root.Get(key)
		switch {
		case lock.IsBool(true) || len(lock.Elements()) > 0:
			p.pluginLock = &driver.Exclusion{Verb: message.New("allows only plugins from a marketplace"), By: f.Setting(f.Root, key)}
		case lock.Is(tree.List) && key == "strictKnownMarketplaces":
			p.marketplaces = new(f.Setting(f.Root, key))
		}
	}
}

func (p *policy) readRules(f settings.File) {
	var own []settings.Rule
	for _, effect := range settings.Effects {
		for _, entry := range f.Root.Get("permissions", effect).Elements() {
			id, ok := ruleID(entry.Str())
			if !ok {
				continue
			}
			never := driver.Note{Rule: rule.PermissionOverridden, Impact: driver.Alters, Effect: message.New("never apply this rule")}
			if strings.ContainsAny(id, "*?") {
				never.Cause = message.New("a skill rule does not support globs")
				never.Advice = message.New("Name each skill, or write Skill(*) for all.")
				f.AddNote(entry.Span, never)
				continue
			}
			f.CheckOverridden(own, entry, effect, id, strings.EqualFold)
			own = append(own, settings.Rule{Effect: effect, ID: id, At: f.At(entry.Span)})
			f.Mention(entry, id, true)
		}
	}
	p.rules = append(p.rules, own...)
}

// ruleID reads Skill, Skill(*), Skill(name) and skill:name.
func ruleID(permission string) (id string, ok bool) {
	permission = strings.TrimSpace(permission)
	if len(permission) < len("skill") || !strings.EqualFold(permission[:len("skill")], "skill") {
		return "", false
	}
	rest := permission[len("skill"):]
	switch {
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

func (p *policy) apply(d *driver.Draft) {
	if d.Summary.Command {
		return
	}
	if at, ok := p.disabled[strings.ToLower(d.ID)]; ok {
		d.HideBy(at, message.New("is in disabledSkills"))
		noteListingThrow(d)
		return
	}
	late.AwaitTouch(d)
	noteListingThrow(d)
	if !d.Loads() {
		return
	}
	noteSlashName(d)
	if d.Reason.IsZero() && needsTrust(d) && p.trustsAll == nil {
		d.Reason = message.New("if the file is trusted")
	}
	permission, _ := settings.DecidingRule(p.rules, d.ID, strings.EqualFold)
	switch permission.Effect {
	case "deny":
		d.RefuseBy(permission.At)
	case "ask":
		d.Approval = true
		d.AddSettingEffect(permission.At, message.New("is an ask rule"), message.New("ask before it runs /%s, and refuse a call by the model", d.ID))
	case "allow":
		d.Approval = false
		d.AddSettingEffect(permission.At, message.New("allows it"), message.Message{})
	default:
		if d.Approval {
			d.Notes = append(d.Notes, p.approvalNotes(d)...)
		}
	}
}

func (p *policy) approvalNotes(d *driver.Draft) []driver.Note {
	r, permission := d.ReadAgain(), "Skill("+d.ID+")"
	if len(r.ApprovalKeys) == 0 {
		return nil // the file has changed
	}
	note := driver.Note{
		Rule: rule.ApprovalNeeded, Span: r.KeySpan(r.ApprovalKeys[0]), Impact: driver.Alters,
		Effect: message.New("refuse when the model calls this skill"),
		Cause:  message.New("setting %s makes it need approval", message.And(r.ApprovalKeys)),
		Advice: message.New("Remove the fields that it does not need, or allow %s in the settings.", permission),
	}
	if r.Manual {
		note.Impact, note.Effect, note.Advice = driver.Advice, message.New("ask before it runs /%s", d.ID), message.Message{}
	}
	for _, key := range r.ApprovalKeys {
		for _, removal := range r.Removal(key) {
			note.Fixes = append(note.Fixes, removal.Individually())
		}
	}
	note.Fixes = append(note.Fixes, p.project.AllowRuleFix(permission)...)
	return []driver.Note{note}
}
