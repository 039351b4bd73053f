package opencode

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/schema/rule"
)

// Rule is a permission rule that affects skills.
type Rule struct {
	Action  string // a pattern too
	Pattern string // of IDs; "" if the permission is for the whole action
	Tool    bool   // it is written under tools

	resource wildcard
	effect   string
	at       driver.Place
}

// wildcard is a pattern over a whole ID, with * and ?.
type wildcard struct {
	pattern string
	matches func(string) bool
}

func newWildcard(pattern string) wildcard {
	if !strings.ContainsAny(pattern, "*?") {
		return wildcard{pattern, func(id string) bool { return id == pattern }}
	}
	// Most patterns fail on their plain parts, and are never compiled.
	parts := strings.FieldsFunc(pattern, func(r rune) bool { return r == '*' || r == '?' })
	compile := sync.OnceValues(func() (*regexp.Regexp, error) {
		return regexp.Compile("(?s)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)) + "$")
	})
	return wildcard{pattern, func(id string) bool {
		if slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(id, part) }) {
			return false
		}
		expression, err := compile()
		return err == nil && expression.MatchString(id)
	}}
}

// covers reports whether w matches all that another pattern does.
func (w wildcard) covers(other wildcard) bool {
	return w.matches(other.pattern) && (!strings.Contains(w.pattern, "?") || !strings.Contains(other.pattern, "*"))
}

// readRules returns the rules for the agent that starts a session, by rising priority.
func readRules(all []settings.File) []Rule {
	general, own := Rules(all)
	return append(general, own...)
}

// Rules returns the rules for every agent, and the rules of the agent that starts a session, in the order of the files.
func Rules(all []settings.File) (general, own []Rule) {
	agent := "build"
	for _, f := range all {
		agent = cmp.Or(f.Root.Get("default_agent").Str(), agent)
	}
	for _, f := range all {
		general = append(general, readRulesIn(f, f.Root)...)
		for _, pair := range slices.Concat(f.Root.Get("agent").Entries(), f.Root.Get("agents").Entries()) {
			rules := readRulesIn(f, pair.Value) // this also notes the problems in other agents' rules
			if pair.Key.Text == agent {
				own = append(own, rules...)
			}
		}
	}
	return general, own
}

// readRulesIn reads the two older forms of rules and the current one.
func readRulesIn(f settings.File, scope *tree.Node) []Rule {
	var rules []Rule
	add := func(action string, resource *tree.Node, effect string, span text.Span) {
		if !newWildcard(action).matches("skill") {
			return
		}
		pattern, written := "*", ""
		if resource != nil {
			pattern = expanded(f, resource)
			if action == "skill" && !strings.ContainsAny(resource.Text, "*?{") {
				f.Mention(resource, pattern, false)
			}
			written = pattern
		}
		effects := []string{"allow", "ask", "deny"}
		if slices.Contains(effects, effect) {
			rules = append(rules, Rule{Action: action, Pattern: written, resource: newWildcard(pattern), effect: effect, at: f.At(span)})
		} else if action == "skill" {
			f.AddNote(span, driver.Note{
				Rule: rule.SettingsShape, Impact: driver.Drops, Effect: message.New("not apply this rule"),
				Cause: message.New("its effect is %s, not %s", text.Quote(effect), message.Or(effects)),
			})
		}
	}
	for _, tool := range scope.Get("tools").Entries() {
		add(tool.Key.Text, nil, map[bool]string{true: "allow", false: "deny"}[tool.Value.IsBool(true)], tool.Span())
	}
	for i := range rules {
		rules[i].Tool = true
	}
	if whole, ok := scope.Pair("permission"); ok && whole.Value.Is(tree.String) {
		add("*", nil, whole.Value.Text, whole.Span())
	}
	for _, action := range scope.Get("permission").Entries() {
		if action.Value.Is(tree.String) {
			add(action.Key.Text, nil, action.Value.Text, action.Span())
		}
		for _, permission := range action.Value.Pairs {
			add(action.Key.Text, permission.Key, permission.Value.Text, permission.Span())
		}
	}
	for _, permission := range scope.Get("permissions").Elements() {
		if resource := permission.Get("resource"); resource.Is(tree.String) {
			add(permission.Get("action").Str(), resource, permission.Get("effect").Str(), permission.Span)
		} else if permission.Get("action").Str() == "skill" {
			f.AddNote(permission.Span, driver.Note{
				Rule: rule.SettingsShape, Impact: driver.Drops, Effect: message.New("not apply this rule"),
				Cause: message.New("it has no resource"), Advice: message.New(`Name a skill's ID, or "*".`),
			})
		}
	}
	noteOverridden(f, rules[max(0, len(rules)-driver.MaxSameKind):])
	return rules
}

// noteOverridden notes each rule that a later one in the same file always overrides.
func noteOverridden(f settings.File, rules []Rule) {
	for i, permission := range rules {
		for _, later := range slices.Backward(rules[i+1:]) {
			if !later.resource.covers(permission.resource) {
				continue
			}
			if later.effect != permission.effect && permission.Action == "skill" {
				f.AddNote(permission.at.Span, driver.Note{
					Rule: rule.PermissionOverridden, Impact: driver.Alters, Effect: message.New("never apply this rule"),
					Cause:   message.New("the last match wins, and %s covers it", f.Cite(later.at)),
					Advice:  message.New("Put the broad rule first."),
					Related: []driver.Place{{Path: f.Path, Span: later.at.Span, Label: message.New("wins")}},
				})
			}
			break
		}
	}
}

func apply(d *driver.Draft, rules []Rule) {
	// OpenCode's own rule for this ID comes after all of the user's.
	if d.ID == "browser" {
		d.Hide(message.New("denied until a browser is attached"))
		d.Notes = append(d.Notes, driver.Note{
			Rule: rule.NameInvalid, Span: d.Summary.IDAt, Impact: driver.Alters, Effect: driver.HideEffect,
			Cause:  message.New("whatever the settings say, it denies the ID browser until a browser is attached"),
			Advice: message.New("Rename the skill's folder or file."),
		})
		return
	}
	ApplyRules(d, rules)
}

// ApplyRules applies the last rule that matches a skill.
func ApplyRules(d *driver.Draft, rules []Rule) {
	for _, permission := range slices.Backward(rules) {
		if !permission.resource.matches(d.ID) {
			continue
		}
		switch permission.effect {
		case "deny":
			d.HideBy(permission.at, message.New("is the last rule that matches"))
		case "ask":
			d.Approval = true
			d.AddSettingEffect(permission.at, message.New("is the last rule that matches"), message.New("ask before the model loads this skill"))
		default:
			d.AddSettingEffect(permission.at, message.New("is the last rule that matches"), message.Message{})
		}
		return
	}
}
