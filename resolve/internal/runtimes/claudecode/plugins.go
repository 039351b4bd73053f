package claudecode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

var (
	pluginSkills = &driver.Shape{Depth: 1}
	oneSkill     = &driver.Shape{Root: driver.RootLoads}
	// This is the shape for a skill whose folder is next to a skills/SKILL.md, which hides it.
	hiddenByOneSkill = &driver.Shape{Depth: 1, Root: driver.RootHidesTheRest}
)

// addPlugins adds the installed plugins that the settings name, and the plugins
// in the user's folder of skills. It returns their sources of subagents.
func addPlugins(s *driver.Setup, policy *policy) (subagents []*driver.Source) {
	var sources []driver.Source
	cache := s.AddStore(pluginsHome(s), "cache")
	s.AddStore(pluginsHome(s), "marketplaces")
	for _, plugin := range installs(s).Root.Get("plugins").Entries() {
		excluded, named := policy.plugins[plugin.Key.Text]
		if !named {
			continue
		}
		p := installed(s, plugin, excluded == nil)
		if p == nil {
			continue
		}
		cache.InUse = append(cache.InUse, p.dir)
		for _, src := range p.subagentSources() {
			src.Exclusion, subagents = cmp.Or(excluded, src.Exclusion), append(subagents, src)
		}
		for _, src := range p.sources(s) {
			src.Exclusion, src.Within = cmp.Or(excluded, src.Exclusion), s.View.Real(p.dir)
			sources = append(sources, src)
		}
	}
	skills := driver.Under(homeDir(s), "skills")
	for _, name := range s.NamesIn(skills) {
		dir := files.Child(skills, name)
		// Its own SKILL.md loads as an ordinary skill.
		if p := standalonePlugin(s, dir); p != nil {
			sources = append(sources, slices.DeleteFunc(p.sources(s), func(src driver.Source) bool { return src.Dir == dir })...)
			subagents = append(subagents, p.subagentSources()...)
		}
	}
	// The listing has the commands of all plugins before their skills.
	for _, commands := range []bool{false, true} {
		for _, src := range slices.Backward(sources) {
			if src.Shape.Commands == commands {
				added := s.AddSource(driver.PluginLayer, src.Dir)
				added.Shape, added.Prefix, added.Plugin, added.Exclusion, added.Within = src.Shape, src.Prefix, src.Plugin, src.Exclusion, src.Within
				added.Inline = src.Inline
			}
		}
	}
	return subagents
}

// readPluginID puts a hyphen for each UTF-16 unit that is not allowed in the
// ID of a plugin's skill. The ID of a command may have any character.
func readPluginID(r *frontmatter.File) {
	const allowed = "-_" + frontmatter.Digits
	if r.Layer != driver.PluginLayer || frontmatter.IsKey(r.ID, allowed) {
		return
	}
	var id strings.Builder
	for letter := range strings.SplitSeq(r.ID, "") {
		if !frontmatter.IsKey(letter, allowed) {
			letter = strings.Repeat("-", text.UTF16.Len(letter))
		}
		id.WriteString(letter)
	}
	r.AddNote(driver.Note{
		Rule: rule.NameInvalid, Span: r.IDSpan(), Impact: driver.Alters, Effect: message.New("turn %s into %s in this skill's ID", text.Quoted(r.ID), text.Quoted(id.String())),
		Cause: message.New("in a plugin, an ID keeps only English letters, digits, _ and -"), Advice: message.New("Rename the skill's folder, and its name with it."),
	})
	r.ID = id.String()
}
