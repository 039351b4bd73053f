package opencodev1

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/settings"
	"skillsp/resolve/internal/runtimes/opencode"
	"skillsp/schema/rule"
)

// readFiles returns the settings by rising priority.
func readFiles(s *driver.Setup, chain []string, own []ownFolder) []settings.File {
	global := opencode.GlobalDir(s)
	all := []settings.File{settings.Read(s, settings.JSON, driver.UserLayer, global, "config.json")}
	all = append(all, opencode.FilesIn(s, driver.UserLayer, global)...)
	all = append(all, settings.Read(s, settings.JSON, driver.UserLayer, s.HomeFromEnv("OPENCODE_CONFIG")))
	for _, dir := range chain {
		all = append(all, opencode.FilesIn(s, driver.ProjectLayer, dir)...)
	}
	for _, folder := range own {
		if folder.off == nil {
			all = append(all, opencode.FilesIn(s, folder.layer, folder.dir)...)
		}
	}
	return append(all, opencode.LastFiles(s)...)
}

// addPaths adds the folders of the last file that names any.
func addPaths(all []settings.File) {
	var last *driver.Place
	for _, f := range slices.Backward(all) {
		entries, skills := opencode.SourceEntries(f), f.Root.Get("skills")
		if !skills.Is(tree.List) && skills.Get("paths") == nil {
			continue
		}
		at := f.Setting(f.Root, "skills")
		if last != nil {
			if len(entries) > 0 {
				f.AddNote(at.Span, driver.Note{
					Rule: rule.SettingIgnored, Impact: driver.Advice, Effect: message.New("not search these folders here"),
					Cause: message.New("%s replaces them", f.Cite(*last)), Advice: message.New("Name them there too."),
				})
			}
			continue
		}
		last = &at
		for _, entry := range entries {
			dir, layer := opencode.SourceFolder(f, entry)
			if dir != "" && !slices.ContainsFunc(f.Sources, func(old *driver.Source) bool { return old.Dir == dir && old.Exclusion == nil }) {
				f.AddSource(layer, dir).Named = f.At(entry.Span)
			}
		}
	}
}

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
			byName[rule.Action], order = a, append(order, a)
		}
		if len(a.rules) == 0 || rule.Pattern == "" || a.rules[0].Pattern == "" {
			*a = action{at: map[string]int{}}
		}
		if i, again := a.at[rule.Pattern]; again {
			a.rules[i] = rule
		} else {
			a.at[rule.Pattern], a.rules = len(a.rules), append(a.rules, rule)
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

var haltVerb = message.New("keeps it from starting")

// halt changes the notes on the errors that version 2 ignores, but that keep version 1 from starting.
func halt(s *driver.Setup) (halted *driver.Exclusion) {
	for i, n := range s.Notes {
		if n.Impact == driver.Drops {
			s.Notes[i].Effect = message.New("fail to start")
			halted = &driver.Exclusion{
				Verb: haltVerb, By: driver.Place{Path: n.Path, Span: n.Span, Label: message.New("a fault in the settings")},
				Reported: files.Within(s.Project, n.Path),
			}
		}
	}
	return halted
}
