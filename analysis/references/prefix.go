package references

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file finds the calls of a plugin's own parts that lack its prefix, or have another one.

// bareSubagent returns the mistake in the bare name of a subagent, if the file's own plugin has that subagent.
func (j judge) bareSubagent(name string) *mistake {
	cause := message.New("a plugin's subagent needs the plugin's prefix")
	for _, plugin := range j.Own {
		meant, ok := j.FindIn(plugin, plugin.Name+":"+name, true)
		if !ok {
			meant, ok = first(j.EndingIn(name), func(c resolve.Callable) bool { return c.Subagent && c.Plugin == plugin })
		}
		if !ok {
			continue
		}
		m := prefixMistake(meant, "", cause)
		if j.CopiesSubagents(plugin) {
			m.severity = rule.Info
			m.advice = message.New("Write %s, unless every user runs the script that copies the subagents.", meant.ID)
		}
		return m
	}
	return nil
}

// wrongPrefix returns the mistake in an ID whose prefix is no plugin's here, if it means a part of the file's own plugin,
// or has the name of another plugin's entry, folder or marketplace.
func (j judge) wrongPrefix(id string, subagent bool) *mistake {
	prefix, name, _ := strings.Cut(id, ":")
	for _, plugin := range j.Own {
		if plugin.Broken {
			continue
		}
		if meant, ok := j.FindIn(plugin, plugin.Name+":"+id, subagent); ok {
			return prefixMistake(meant, "", message.New("every ID in the plugin %s starts with its name", plugin.Name))
		}
		meant, ok := j.FindIn(plugin, plugin.Name+":"+prefix+"-"+name, subagent)
		if !ok {
			meant, ok = j.FindIn(plugin, plugin.Name+":"+name, subagent)
		}
		if ok && (resembles(prefix, plugin) || j.isHabit(habit{plugin, prefix})) {
			return prefixMistake(meant, prefix, message.New("the plugin is called %s", plugin.Name))
		}
	}
	hasThatName := func(c resolve.Callable) bool {
		return c.Subagent == subagent && c.ID == c.Plugin.Name+":"+name && !c.Plugin.Broken && slices.Contains(c.Plugin.Synonyms, prefix)
	}
	if meant, ok := first(j.EndingIn(id), hasThatName); ok {
		return prefixMistake(meant, prefix, message.New("the plugin is called %s", meant.Plugin.Name))
	}
	return nil
}

func prefixMistake(meant resolve.Callable, written string, cause message.Message) *mistake {
	m := &mistake{rule: rule.ReferencePrefix, severity: rule.Warning, cause: cause, key: key{meant.Plugin.Name, otherPrefix, written}}
	return m.meaning(meant)
}

// resembles reports whether a prefix is another name of a plugin, its name cut short, its initials or a typo.
func resembles(prefix string, plugin *resolve.Namespace) bool {
	var initials []byte
	for _, word := range text.LowerWords(plugin.Name) {
		initials = append(initials, word[0])
	}
	return slices.Contains(plugin.Synonyms, prefix) || strings.HasPrefix(plugin.Name, prefix+"-") ||
		len(initials) > 1 && string(initials) == prefix || text.Nearest(prefix, []string{plugin.Name}) != ""
}

// habit is a prefix that a plugin may use for itself.
type habit struct {
	plugin *resolve.Namespace
	prefix string
}

// isHabit reports whether several of the names that a plugin calls with a prefix are its own, and few are not.
// Another plugin would have parts with other names.
func (j judge) isHabit(h habit) bool {
	const minOwn = 3
	return memo.Of(j.cache, h, func() bool {
		own, others := 0, 0
		for _, call := range j.callsByPrefix(h.plugin)[h.prefix] {
			name := strings.TrimPrefix(call.ID, h.prefix)
			if _, ok := j.FindIn(h.plugin, h.plugin.Name+name, call.Form == skill.BySubagentType); ok {
				own++
			} else {
				others++
			}
		}
		return own >= minOwn && own > 2*others
	})
}

// callsByPrefix returns one call of each ID in the skills, commands and subagents of a plugin.
func (j judge) callsByPrefix(plugin *resolve.Namespace) map[string][]skill.Invocation {
	return memo.Of(j.cache, plugin, func() map[string][]skill.Invocation {
		byPrefix, seen := map[string][]skill.Invocation{}, map[string]bool{}
		parts, _ := j.Parts(plugin)
		for _, part := range parts {
			calls := files.Summary(j.view, part.Path, files.Any, func(file *files.File) []skill.Invocation { return skill.Invocations(file.Text) })
			for _, call := range calls {
				if prefix, _, ok := strings.Cut(call.ID, ":"); ok && !seen[call.ID] && !skill.IsPlaceholderName(lastWord(call.ID)) {
					seen[call.ID] = true
					byPrefix[prefix] = append(byPrefix[prefix], call)
				}
			}
		}
		return byPrefix
	})
}
