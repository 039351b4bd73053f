package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
)

// This file decides which of the plugins that an author is writing count as installed.

// Plugin is a plugin as it is among the author's files.
type Plugin struct {
	Name, Dir string

	file string // by which a runtime finds it
}

func pluginName(src *driver.Source) string {
	return cmp.Or(pluginKey(src), filepath.Base(src.Plugin))
}

// pluginKey returns the name by which a runtime knows all the copies of a source's plugin, or "".
func pluginKey(src *driver.Source) string {
	return cmp.Or(src.PluginName, strings.TrimSuffix(src.Prefix, ":"))
}

// PluginsAt returns the plugins that contain a file. The first runtime that finds any gives them their
// names.
func (s *Site) PluginsAt(path string) (found []Plugin) {
	for _, r := range s.runtimes {
		for _, sources := range s.setup(r).pluginsAt(path) {
			if len(sources) > 0 {
				found = append(found, Plugin{pluginName(sources[0]), sources[0].Plugin, path})
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// IsInPluginFolder reports whether the verdict's own runtime sees a plugin around the file, whether or not that plugin brings it.
func (v *Verdict) IsInPluginFolder() bool { return len(v.draft.setup.pluginsAt(v.Path)) > 0 }

// WithInstalledPlugins returns a world in which the chosen plugins count as installed, and in which a survey adds no
// other plugin. In every world, a plugin's file is judged as if its own plugin were installed. Successive
// worlds must make the same choice.
func (w *World) WithInstalledPlugins(chosen func(*Site) []Plugin) *World {
	return &World{view: w.view, host: w.host, runtimes: w.runtimes, vocabulary: w.vocabulary, kept: w.kept, chosen: chosen}
}

// chosenSources returns what the chosen plugins add to a runtime's own sources.
func (s *Site) chosenSources(setup *setup) (all []*driver.Source) {
	if s.world.chosen == nil || setup.Plugins == nil {
		return nil
	}
	seen := map[*driver.Source]bool{}
	byFile := map[string]sourcesByPlugin{} // one marketplace may name thousands
	for _, p := range s.world.chosen(s) {
		if byFile[p.file] == nil {
			byFile[p.file] = setup.sourcesByPluginIn(p.file)
		}
		for _, sources := range byFile[p.file].of(p) {
			if !setup.scans(sources[0]) && !seen[sources[0]] {
				seen[sources[0]] = true
				all = append(all, sources...)
			}
		}
	}
	return all
}

// sourcesByPlugin has the sources of the plugins that contain one file. Several may share a
// folder, so they are told apart by name. A single one has no name here, since
// runtimes may differ on it.
type sourcesByPlugin map[Plugin][][]*driver.Source

func (s *setup) sourcesByPluginIn(file string) sourcesByPlugin {
	all := s.pluginsAt(file)
	h := sourcesByPlugin{}
	for _, sources := range all {
		if len(sources) == 0 {
			continue
		}
		p := Plugin{Dir: sources[0].Plugin}
		if len(all) > 1 {
			p.Name = pluginName(sources[0])
		}
		h[p] = append(h[p], sources)
	}
	return h
}

func (h sourcesByPlugin) of(p Plugin) [][]*driver.Source {
	if single := h[Plugin{Dir: p.Dir}]; single != nil {
		return single
	}
	return h[Plugin{Name: p.Name, Dir: p.Dir}]
}

// scans reports whether the runtime already scans a plugin's source, so that the plugin is installed in
// place.
func (s *setup) scans(src *driver.Source) bool {
	return slices.ContainsFunc(s.sourcesAt[src.Dir], func(own *driver.Source) bool { return own.Prefix == src.Prefix })
}

// counts reports whether a source belongs to a plugin, in a world that chooses which plugins count as
// installed.
func (s *Site) counts(src *driver.Source) bool {
	return s.world.chosen != nil && src != nil && src.Plugin != ""
}

// contains reports whether a plugin's sources are among the table's sources.
func (t *table) contains(sources []*driver.Source) bool {
	return slices.ContainsFunc(t.members, func(m *member) bool { return slices.Contains(sources, m.Source) })
}

// PluginSurvey returns the listing in which a runtime's verdicts on the files of a plugin are made. It
// returns false outside a plugin, and in a world that does not choose plugins.
func (s *Site) PluginSurvey(r *Runtime, path string) (Survey, bool) {
	res := s.resolution(r)
	containing := res.setup.pluginsAt(path)
	if s.world.chosen == nil || len(containing) == 0 || len(containing[0]) == 0 {
		return Survey{}, false
	}
	var own *Verdict
	if s.IsSkillFile(path) {
		own = s.verdict(r, path)
	}
	switch {
	case own != nil && own.resolution != nil && !s.counts(own.draft.Source):
		return Survey{}, false // it is in the plugin's folder, but the plugin does not bring it
	case own != nil && own.resolution != nil && own.Status != driver.Skipped:
		res = own.resolution
	case !res.contains(containing[0]) && !res.setup.scans(containing[0][0]):
		res = res.with(containing[0][0]).whole()
	}
	verdicts := res.verdicts()
	if own != nil && res.verdictAt(path) == nil {
		verdicts = append(verdicts, own)
	}
	return Survey{r, verdicts, res.listing}, true
}

// pluginsAt returns the sources of each plugin that contains a file.
func (s *setup) pluginsAt(path string) [][]*driver.Source {
	if s.Plugins == nil {
		return nil
	}
	return s.Plugins(path)
}

// wholePlugin returns a source with all the others that its plugin brings.
func (s *setup) wholePlugin(src *driver.Source) []*driver.Source {
	if src.Plugin != "" {
		isSame := func(own *driver.Source) bool {
			return own.Dir == src.Dir && own.Uninstalled == src.Uninstalled && own.Prefix == src.Prefix
		}
		for _, sources := range s.pluginsAt(files.Child(src.Dir, "_")) {
			if slices.ContainsFunc(sources, isSame) {
				return sources
			}
		}
	}
	return []*driver.Source{src}
}

// unreplaced returns the installed skills without the skills of the plugins that are being edited.
func unreplaced(installed []*member, edited []*driver.Source) []*member {
	byKey := map[string]*driver.Source{}
	for _, src := range edited {
		byKey[pluginKey(src)] = src
	}
	return slices.DeleteFunc(slices.Clone(installed), func(m *member) bool {
		src := byKey[pluginKey(m.Source)]
		return src != nil && replaces(src, m.Source)
	})
}

// replaces reports whether a plugin that is being edited takes the place of the installed plugin that
// brings another source. The installed plugin then loads nothing at all.
func replaces(src, installed *driver.Source) bool {
	if src.Exclusion != nil && src.Exclusion.Unused {
		return false
	}
	return src.Plugin != "" && installed.Plugin != "" && pluginKey(src) != "" && pluginKey(src) == pluginKey(installed)
}
