package opencodev1

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/resolve/internal/runtimes/opencode"
	"skillsp/schema/rule"
)

// mergedRules returns the permission rules by rising priority.
func mergedRules(all []settings.File) []opencode.Rule {
	general, own := opencode.Rules(all)
	tools := slices.DeleteFunc(slices.Clone(general), func(r opencode.Rule) bool { return !r.Tool })
	general = slices.DeleteFunc(general, func(r opencode.Rule) bool { return r.Tool })
	return append(mergeAsMaps(append(tools, general...)), mergeAsMaps(own)...)
}

// mergeAsMaps follows a deep merge of the settings: a key that is set again
// takes the new value, and keeps its old place.
func mergeAsMaps(rules []opencode.Rule) (merged []opencode.Rule) {
	type action struct {
		rules []opencode.Rule
		at    map[string]int // by pattern
	}
	var order []*action
	byName := map[string]*action{}
	for _, rule := range rules {
		a := byName[rule.Action]
		if a == nil {
			a = &action{}
			byName[rule.Action] = a
			order = append(order, a)
		}
		if len(a.rules) == 0 || rule.Pattern == "" || a.rules[0].Pattern == "" {
			*a = action{at: map[string]int{}}
		}
		if i, again := a.at[rule.Pattern]; again {
			a.rules[i] = rule
		} else {
			a.at[rule.Pattern] = len(a.rules)
			a.rules = append(a.rules, rule)
		}
	}
	for _, a := range order {
		merged = append(merged, a.rules...)
	}
	return merged
}

// refuseNewerRules notes each list of version 2's permissions, and returns the last.
func refuseNewerRules(all []settings.File) (refusal *driver.Exclusion) {
	for _, f := range all {
		scopes := []*tree.Node{f.Root}
		for _, key := range []string{"agents", "agent", "mode"} {
			for _, agent := range f.Root.Get(key).Entries() {
				scopes = append(scopes, agent.Value)
			}
		}
		for _, scope := range scopes {
			if pair, ok := scope.Pair("permissions"); ok {
				f.AddNote(pair.Key.Span, driver.Note{
					Rule: rule.SettingsShape, Impact: driver.Drops, Cause: message.New("permissions is a setting of OpenCode 2"),
					Advice: message.New(`Write the rules as "permission": {"skill": {"ID": "deny"}}, which both versions read.`),
				})
				refusal = &driver.Exclusion{Verb: haltVerb, By: f.At(pair.Key.Span)}
			}
		}
	}
	return refusal
}
