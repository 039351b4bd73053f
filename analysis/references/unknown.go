package references

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file explains a name that has the prefix of a plugin here, and is none of its parts.

// unknown is such a name.
type unknown struct {
	plugin   *resolve.Namespace
	name     string // without the plugin's prefix
	subagent bool
	parts    []resolve.Callable // those of the plugin that are of the wanted kind
}

func (j judge) unknownPart(plugin *resolve.Namespace, id string, subagent bool) *mistake {
	parts, complete := j.Parts(plugin)
	if !complete || skill.IsPlaceholderName(lastWord(id)) {
		return nil
	}
	ofKind := func(c resolve.Callable) bool { return c.Subagent == subagent }
	u := unknown{plugin: plugin, name: nameIn(plugin, id), subagent: subagent}
	u.parts = slices.DeleteFunc(slices.Clone(parts), func(c resolve.Callable) bool { return !ofKind(c) })

	isInPlugin := func(c resolve.Callable) bool { return c.Plugin == plugin }
	alike := j.EndingIn(id)
	if meant, ok := first(alike, isInPlugin, ofKind); ok {
		return u.misspelled(meant)
	}
	if meant, ok := first(u.parts, u.namesFileOf); ok {
		m := u.mistake(fileForName, "")
		m.cause = message.New("it is called by the name that its file declares")
		return m.meaning(meant)
	}
	// Many plugins have a part with a common word for its name, such as "status".
	isDistinct := func(c resolve.Callable) bool {
		return strings.Contains(u.name, "-") || slices.Contains(j.Own, c.Plugin)
	}
	elsewhere, isElsewhere := first(alike, ofKind, isDistinct)
	_, isOtherKind := first(alike, isInPlugin)
	switch {
	case isElsewhere && !isOtherKind:
		return u.mistake(otherPlugin, elsewhere.Plugin.Name).perhaps(elsewhere)
	case j.HasFileFor(plugin, id, subagent):
		// The finding on that file says why.
		m := u.mistake(noSuchName, u.name)
		m.severity, m.cause = rule.Hint, message.New("the plugin %s does not load its file", plugin.Name)
		return m
	case isOtherKind:
		return u.otherKind()
	default:
		return u.guess()
	}
}

func nameIn(plugin *resolve.Namespace, id string) string {
	return strings.TrimPrefix(id, plugin.Name+":")
}

func (u unknown) mistake(of kind, detail string) *mistake {
	m := &mistake{rule: rule.ReferenceDead, severity: rule.Warning, key: key{u.plugin.Name, of, detail}}
	m.cause = message.New("the plugin %s has no skill or command %s", u.plugin.Name, text.Excerpt(u.name))
	if u.subagent {
		m.cause = message.New("the plugin %s has no subagent %s", u.plugin.Name, text.Excerpt(u.name))
	}
	return m
}

func (u unknown) namesFileOf(c resolve.Callable) bool {
	return strings.TrimSuffix(filepath.Base(c.Path), filepath.Ext(c.Path)) == lastWord(u.name)
}

// misspelled is for a part whose ID differs only in letter case or in its folders.
func (u unknown) misspelled(meant resolve.Callable) *mistake {
	if strings.EqualFold(nameIn(u.plugin, meant.ID), u.name) {
		return u.mistake(noSuchName, u.name).meaning(meant)
	}
	m := u.mistake(otherFolder, "")
	m.rule = rule.ReferencePrefix
	return m.perhaps(meant)
}

func (u unknown) otherKind() *mistake {
	if u.subagent {
		m := u.mistake(skillForSubagent, "")
		m.cause, m.advice = message.New("it is a skill or a command"), message.New("Call it as one, or add a subagent of that name.")
		return m
	}
	m := u.mistake(subagentForSkill, "")
	m.cause, m.advice = message.New("it is a subagent"), message.New("Start it with subagent_type, or add a skill of that name.")
	return m
}

// guess looks for a part whose name differs by a typo, or is the only one that has more words before this name.
func (u unknown) guess() *mistake {
	names := make([]string, len(u.parts))
	var longer []resolve.Callable
	for i, part := range u.parts {
		names[i] = nameIn(u.plugin, part.ID)
		if strings.HasSuffix(names[i], "-"+u.name) && u.isCommonStart(strings.TrimSuffix(names[i], u.name)) {
			longer = append(longer, part)
		}
	}
	if i := slices.Index(names, text.Nearest(u.name, names)); i >= 0 {
		return u.mistake(noSuchName, u.name).perhaps(u.parts[i])
	}
	if len(longer) == 1 {
		return u.mistake(shortName, strings.TrimSuffix(longer[0].ID, u.name)).perhaps(longer[0])
	}
	m := u.mistake(noSuchName, u.name)
	m.advice = message.New("Correct the name, or remove it.")
	return m
}

// isCommonStart reports whether some words say nothing about one part, because they are the plugin's name, or
// because several of its parts start with them.
func (u unknown) isCommonStart(words string) bool {
	paths := map[string]bool{}
	for _, part := range u.parts {
		if strings.HasPrefix(nameIn(u.plugin, part.ID), words) {
			paths[part.Path] = true
		}
		if len(paths) > 1 {
			return true
		}
	}
	return strings.HasPrefix(u.plugin.Name+"-", words)
}
