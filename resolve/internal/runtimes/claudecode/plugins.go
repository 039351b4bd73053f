package claudecode

import (
	"cmp"
	"slices"

	"skillsp/internal/memo"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
)

var (
	pluginSkills = &driver.Shape{Depth: 1}
	oneSkill     = &driver.Shape{Root: driver.RootLoads}
	// This shape explains a file that is not found: a SKILL.md directly in the folder loads, and hides the others.
	oneOrManySkills = &driver.Shape{Depth: 1, Root: driver.RootHidesTheRest}
)

// addPlugins adds the installed plugins that the settings name, and the plugins
// in the user's folder of skills. It returns their sources of subagents.
func addPlugins(s *driver.Setup, policy *policy) (subagents []*driver.Source) {
	var sources []driver.Source
	cache := s.AddStore(pluginsHome(s), "cache")
	s.AddStore(pluginsHome(s), "marketplaces")
	for _, plugin := range installs(s).Root.Get("plugins").Entries() {
		setting, named := policy.plugins[plugin.Key.Text]
		if !named {
			continue
		}
		excluded := setting.Exclusion()
		p := installed(s, plugin, excluded == nil)
		if p == nil {
			continue
		}
		cache.InUse = append(cache.InUse, p.dir)
		for _, src := range p.subagentSources() {
			src.Exclusion = cmp.Or(excluded, src.Exclusion)
			subagents = append(subagents, src)
		}
		for _, src := range p.sources(s) {
			src.Exclusion, src.Within = cmp.Or(excluded, src.Exclusion), s.View.Real(p.dir)
			src.EnabledBy = setting.At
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
				added.Shape = src.Shape
				added.Prefix = src.Prefix
				added.Plugin = src.Plugin
				added.EnabledBy = src.EnabledBy
				added.Exclusion = src.Exclusion
				added.Within = src.Within
				added.Inline = src.Inline
			}
		}
	}
	return subagents
}

type pluginSourcesKey struct {
	plugin    *plugin
	subagents bool
}

// sourcesAround returns a function that gives, for each plugin that contains a
// file, its sources of skills and commands, or else its sources of subagents.
func sourcesAround(s *driver.Setup, subagents bool) func(path string) [][]*driver.Source {
	return func(path string) (all [][]*driver.Source) {
		for _, p := range pluginsContaining(s, path) {
			all = append(all, p.rankedSources(s, subagents))
		}
		return all
	}
}

// rankedSources returns the same sources each time.
func (p *plugin) rankedSources(s *driver.Setup, subagents bool) []*driver.Source {
	return memo.Of(&s.Derived, pluginSourcesKey{p, subagents}, func() (sources []*driver.Source) {
		if subagents {
			return p.subagentSources()
		}
		for _, src := range p.sources(s) {
			if src.Shape.Commands {
				src.Rank++ // in a plugin a command wins over a skill; in a project the skill wins
			}
			sources = append(sources, &src)
		}
		return sources
	})
}
