package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// openCodeRule is a permission rule that bears on skills.
type openCodeRule struct {
	resource wildcard
	effect   string
	broad    bool // it is for other actions too
	at       Place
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
	expression, err := regexp.Compile("(?s)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern)) + "$")
	if err != nil {
		return wildcard{pattern, func(string) bool { return false }}
	}
	return wildcard{pattern, expression.MatchString}
}

// covers reports whether w matches all that another pattern does.
func (w wildcard) covers(other wildcard) bool {
	return w.matches(other.pattern) && (!strings.Contains(w.pattern, "?") || !strings.Contains(other.pattern, "*"))
}

// openCodeRules returns the rules for the agent that starts a session, by rising priority.
func openCodeRules(all []settings) []openCodeRule {
	agent := "build"
	var general, own []openCodeRule
	for _, f := range all {
		agent = cmp.Or(f.root.Get("default_agent").Str(), agent)
	}
	for _, f := range all {
		general = append(general, openCodeRulesIn(f, f.root)...)
		for _, pair := range slices.Concat(f.root.Get("agent").Entries(), f.root.Get("agents").Entries()) {
			if rules := openCodeRulesIn(f, pair.Value); pair.Key.Text == agent {
				own = append(own, rules...)
			}
		}
	}
	return append(general, own...)
}

// openCodeRulesIn reads the two older forms of rules and the current one.
func openCodeRulesIn(f settings, scope *tree.Node) []openCodeRule {
	var rules []openCodeRule
	add := func(action string, resource *tree.Node, effect string, span text.Span) {
		if !newWildcard(action).matches("skill") {
			return
		}
		pattern := "*"
		if resource != nil {
			if pattern = f.expanded(resource); action == "skill" && !strings.ContainsAny(resource.Text, "*?{") {
				f.mention(resource, pattern, false)
			}
		}
		if effects := []string{"allow", "ask", "deny"}; slices.Contains(effects, effect) {
			rules = append(rules, openCodeRule{newWildcard(pattern), effect, action != "skill", f.at(span)})
		} else if action == "skill" {
			f.note(span, Note{Kind: "settings-shape", Impact: Drops, Effect: "not apply this rule", Cause: "its effect is " + text.Quote(effect) + ", not " + text.Join(effects, "or")})
		}
	}
	for _, tool := range scope.Get("tools").Entries() {
		add(tool.Key.Text, nil, map[bool]string{true: "allow", false: "deny"}[tool.Value.IsBool(true)], tool.Span())
	}
	if whole, ok := scope.Pair("permission"); ok && whole.Value.Is(tree.String) {
		add("*", nil, whole.Value.Text, whole.Span())
	}
	for _, action := range scope.Get("permission").Entries() {
		if action.Value.Is(tree.String) {
			add(action.Key.Text, nil, action.Value.Text, action.Span())
		}
		for _, rule := range action.Value.Pairs {
			add(action.Key.Text, rule.Key, rule.Value.Text, rule.Span())
		}
	}
	for _, rule := range scope.Get("permissions").Elements() {
		if resource := rule.Get("resource"); resource.Is(tree.String) {
			add(rule.Get("action").Str(), resource, rule.Get("effect").Str(), rule.Span)
		} else if rule.Get("action").Str() == "skill" {
			f.note(rule.Span, Note{Kind: "settings-shape", Impact: Drops, Effect: "not apply this rule", Cause: "it has no resource", Advice: `Name a skill's ID, or "*".`})
		}
	}
	noteOverridden(f, rules[max(0, len(rules)-MostAlike):])
	return rules
}

// noteOverridden notes each rule that a later one of the same file always beats.
func noteOverridden(f settings, rules []openCodeRule) {
	for i, rule := range rules {
		for _, later := range slices.Backward(rules[i+1:]) {
			if !later.resource.covers(rule.resource) {
				continue
			}
			if later.effect != rule.effect && !rule.broad {
				f.note(rule.at.Span, Note{
					Kind: "permission-overridden", Impact: Alters, Effect: "never apply this rule",
					Cause: "the last match wins, and " + f.cite(later.at) + " covers it", Advice: "Put the broad rule first.",
					Related: []Place{{f.path, later.at.Span, "wins"}},
				})
			}
			break
		}
	}
}

func governOpenCode(v *Verdict, rules []openCodeRule) {
	// OpenCode's own rule for this ID comes after all of the user's.
	if v.ID == "browser" {
		v.hide("denied until a browser is attached")
		v.notes = append(v.notes, Note{
			Kind: "name-invalid", Span: v.reading.idSpan(), Impact: Alters, Effect: "keep this skill from the model",
			Cause: "whatever the settings say, it denies the ID browser until a browser is attached", Advice: "Rename the skill's folder or file.",
		})
		return
	}
	for _, rule := range slices.Backward(rules) {
		if !rule.resource.matches(v.ID) {
			continue
		}
		switch rule.effect {
		case "deny":
			v.hideBy(rule.at, "is the last rule that matches")
		case "ask":
			v.Approval = true
			v.ruled(rule.at, "is the last rule that matches", "ask before the model loads this skill")
		default:
			v.ruled(rule.at, "is the last rule that matches", "")
		}
		return
	}
}
