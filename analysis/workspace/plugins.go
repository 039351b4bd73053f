package workspace

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/resolve"
)

// This file is the one place that decides which plugins count as installed in
// an editor: the chosen ones, and for each file its own.

// AllPlugins stands for the name of every plugin.
const AllPlugins = "*"

// PluginChoice names the plugins that count for every file.
type PluginChoice struct{ Names []string }

// Has reports whether a plugin is chosen. The choice may be nil.
func (c *PluginChoice) Has(p resolve.Plugin) bool {
	return c != nil && (slices.Contains(c.Names, AllPlugins) || slices.Contains(c.Names, p.Name))
}

func (c *PluginChoice) isEmpty() bool { return c == nil || len(c.Names) == 0 }

// PluginChoice returns the choice of the options, or nil.
func (s *Snapshot) PluginChoice() *PluginChoice { return s.options.Plugins }

// counting makes a world obey the snapshot's choice.
func (s *Snapshot) counting(world *resolve.World) *resolve.World {
	if s.options.Plugins == nil {
		return world
	}
	return world.WithInstalledPlugins(s.chosenAt)
}

func (s *Snapshot) chosenAt(site *resolve.Site) []resolve.Plugin {
	if s.options.Plugins.isEmpty() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.pluginsAt(site)), func(p resolve.Plugin) bool { return !s.options.Plugins.Has(p) })
}

// withoutChoice returns a snapshot of the same files whose surveys include every plugin.
func (s *Snapshot) withoutChoice() *Snapshot {
	options := s.options
	options.Plugins = nil
	plain := newSnapshot(s.View, options)
	if s.options.Plugins.isEmpty() {
		plain.world = s.world.WithInstalledPlugins(nil)
		plain.indexes = s.indexes
	}
	return plain
}

// Plugins returns those that can be chosen, by name: the plugins of the workspace, else of a file's repository.
func (s *Snapshot) Plugins(path string) []resolve.Plugin {
	if len(s.options.Roots) == 0 && path == "" {
		return nil
	} else if path == "" {
		path = s.options.Roots[0]
	}
	return s.pluginsAt(s.Site(path))
}

func (s *Snapshot) pluginsAt(site *resolve.Site) []resolve.Plugin {
	dirs := s.options.Roots
	if top := s.View.GitRoot(site.Launch); len(dirs) == 0 && top != "" {
		dirs = []string{top}
	}
	var all []resolve.Plugin
	for _, dir := range dirs {
		all = append(all, s.plugins.Get(dir, s.findPlugins)...)
	}
	return distinct(all)
}

func (s *Snapshot) findPlugins(dir string) (found []resolve.Plugin) {
	plain := s.withoutChoice() // the walk may ask for a verdict, which would ask for the plugins
	site := plain.Site(dir)
	for _, path := range (Scope{plain, []string{dir}}).Subjects() {
		found = append(found, site.PluginsAt(path)...)
	}
	return distinct(found)
}

func distinct(plugins []resolve.Plugin) []resolve.Plugin {
	compare := func(a, b resolve.Plugin) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Dir, b.Dir))
	}
	slices.SortStableFunc(plugins, compare)
	return slices.CompactFunc(plugins, func(a, b resolve.Plugin) bool { return compare(a, b) == 0 })
}

// InstalledPlugins is the plugins that count as installed for a file.
type InstalledPlugins struct {
	Own    []resolve.Plugin // none, or one, unless several share a folder
	Others []resolve.Plugin
}

// PluginsFor returns the plugins that count for a file. If nothing is chosen, and
// the path is in no skill or plugin, all do: no verdict is about that path.
func (s *Snapshot) PluginsFor(path string) (c InstalledPlugins) {
	if path != "" {
		c.Own = s.Site(path).PluginsAt(path)
	}
	owner, inSkill := s.Owner(path)
	if inSkill {
		c.Own = slices.DeleteFunc(c.Own, func(p resolve.Plugin) bool {
			return p.Dir != owner.Plugin() || len(c.Own) > 1 && !slices.ContainsFunc(owner.Verdicts, func(v *resolve.Verdict) bool {
				name, _ := v.WholeEntry().Plugin()
				return name == p.Name
			})
		})
	}
	unchosen := s.options.Plugins.isEmpty()
	if unchosen && (inSkill || len(c.Own) > 0) {
		return c
	}
	c.Others = slices.DeleteFunc(s.Plugins(path), func(p resolve.Plugin) bool {
		isOwn := slices.ContainsFunc(c.Own, func(own resolve.Plugin) bool { return own.Name == p.Name && own.Dir == p.Dir })
		return isOwn || !unchosen && !s.options.Plugins.Has(p)
	})
	return c
}

// SurveysFor returns the surveys that a file's skill belongs to, or all for any
// other path, with the plugins that PluginsFor names.
func (s *Snapshot) SurveysFor(path string) []resolve.Survey {
	owner, inSkill := s.Owner(path)
	if inSkill {
		return s.surveysOf(owner)
	}
	inPlugin := path != "" && len(s.Site(path).PluginsAt(path)) > 0
	if !inPlugin && s.options.Plugins.isEmpty() {
		s = s.withoutChoice()
	}
	surveys := slices.Concat(s.Around(path).Surveys(path))
	if !inPlugin {
		return surveys
	}
	for i := range surveys {
		if own, ok := s.Site(path).PluginSurvey(surveys[i].Runtime, path); ok {
			surveys[i] = own
		}
	}
	return surveys
}

func (s *Snapshot) surveysOf(sk *resolve.Skill) (surveys []resolve.Survey) {
	if sk.Plugin() != "" {
		for _, v := range sk.Verdicts {
			if survey, ok := sk.Site.PluginSurvey(v.Runtime, sk.Path); ok {
				surveys = append(surveys, survey)
			}
		}
		if len(surveys) == len(sk.Verdicts) {
			return surveys
		}
	}
	lacks := func(r *resolve.Runtime) bool {
		return !slices.ContainsFunc(surveys, func(own resolve.Survey) bool { return own.Runtime == r })
	}
	for _, survey := range slices.Concat(s.Around(sk.Path).Surveys(sk.Path)) {
		hasSkill := slices.ContainsFunc(survey.Verdicts, func(v *resolve.Verdict) bool { return v.Path == sk.Path })
		if hasSkill && lacks(survey.Runtime) {
			surveys = append(surveys, survey)
		}
	}
	// It may be outside the workspace, or be found by only some of the runtimes that judge it.
	if len(surveys) == 0 || slices.ContainsFunc(sk.Verdicts, func(v *resolve.Verdict) bool { return lacks(v.Runtime) }) {
		for _, survey := range s.Survey([]string{sk.Path}) {
			if lacks(survey.Runtime) {
				surveys = append(surveys, survey)
			}
		}
	}
	return surveys
}
