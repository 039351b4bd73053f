package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
)

// This file knows which plugins count as installed, of those that are only being written.

// Plugin is a plugin as it lies among the author's files.
type Plugin struct {
	Name, Dir string

	file string // by which a runtime finds it
}

func pluginName(src *driver.Source) string {
	return cmp.Or(strings.TrimSuffix(src.Prefix, ":"), filepath.Base(src.Plugin))
}

// PluginsAt returns the plugins that hold a file, as the first runtime that knows any names them.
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

// Counting returns a world in which the chosen plugins are installed, and in which
// a survey adds no other. In every world a plugin's file is judged with its own
// plugin added. Worlds that follow from one another have to make the same choice.
func (w *World) Counting(chosen func(*Site) []Plugin) *World {
	return &World{view: w.view, host: w.host, runtimes: w.runtimes, vocabulary: w.vocabulary, kept: w.kept, only: w.only, chosen: chosen}
}

// chosenSources returns what the chosen plugins add to a runtime's own sources.
func (s *Site) chosenSources(setup *setup) (all []*driver.Source) {
	if s.world.chosen == nil || setup.Plugins == nil {
		return nil
	}
	seen := map[*driver.Source]bool{}
	byFile := map[string]holders{} // one marketplace may name thousands
	for _, p := range s.world.chosen(s) {
		if byFile[p.file] == nil {
			byFile[p.file] = setup.holdersOf(p.file)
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

// holders has the sources of the plugins that hold one file. Several may share a
// folder, so they are told apart by name. A single one has no name here, since
// runtimes may differ on it.
type holders map[Plugin][][]*driver.Source

func (s *setup) holdersOf(file string) holders {
	all := s.pluginsAt(file)
	h := holders{}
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

func (h holders) of(p Plugin) [][]*driver.Source {
	if single := h[Plugin{Dir: p.Dir}]; single != nil {
		return single
	}
	return h[Plugin{Name: p.Name, Dir: p.Dir}]
}

// scans reports whether a plugin's source is installed where it lies.
func (s *setup) scans(src *driver.Source) bool {
	return slices.ContainsFunc(s.sourcesAt[src.Dir], func(own *driver.Source) bool { return own.Prefix == src.Prefix })
}

// counts reports whether a source is a plugin's, in a world that says which of them count.
func (s *Site) counts(src *driver.Source) bool {
	return s.world.chosen != nil && src != nil && src.Plugin != ""
}

// holds reports whether a plugin's sources are among those of the table.
func (t *table) holds(sources []*driver.Source) bool {
	return slices.ContainsFunc(t.members, func(m *member) bool { return slices.Contains(sources, m.Source) })
}

// whole returns the resolution of the extension's plugin with all that is installed.
func (e *extension) whole() *resolution {
	return e.entire.Get(func() *resolution {
		setup, site := e.main.setup, e.main.site
		last := site.world.kept.wholes.Get(sourceAt{runtimeAt{setup.runtime, site.Launch}, keyOf(e.sources[0])}, newPointer)
		t := last.Load()
		if t != nil {
			t = t.updated(site.View)
		} else {
			t = e.newTable()
		}
		last.Store(t)
		return &resolution{table: t, site: site, extension: e}
	})
}

// newTable returns the table of the extension's plugin together with all that is installed.
func (e *extension) newTable() *table {
	installed := unreplaced(e.main.members, e.sources)
	replacesNothing := len(installed) == len(e.main.members)
	if replacesNothing && e.main.setup.Capacity == nil {
		return e.main.extended(e.index.members)
	}
	return e.main.setup.settle(newIndex(e.main.site.View, slices.Concat(e.index.members, installed)), false)
}

// PluginSurvey returns the very listing in which a runtime's verdicts on the files of
// a plugin are made. It is not ok outside a plugin, or in a world that counts none.
func (s *Site) PluginSurvey(r *Runtime, path string) (Survey, bool) {
	res := s.resolution(r)
	holders := res.setup.pluginsAt(path)
	if s.world.chosen == nil || len(holders) == 0 || len(holders[0]) == 0 {
		return Survey{}, false
	}
	var own *Verdict
	if s.IsSkillFile(path) {
		own = s.verdict(r, path)
	}
	switch {
	case own != nil && own.resolution != nil && !s.counts(own.draft.Source):
		return Survey{}, false // it lies in the plugin's folder, but the plugin does not bring it
	case own != nil && own.resolution != nil && own.Status != driver.Skipped:
		res = own.resolution
	case !res.holds(holders[0]) && !res.setup.scans(holders[0][0]):
		res = res.with(holders[0][0]).whole()
	}
	verdicts := res.verdicts()
	if own != nil && res.verdictAt(path) == nil {
		verdicts = append(verdicts, own)
	}
	return Survey{r, verdicts, res.listing}, true
}
