package engine

import (
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
)

// skillFinder is the driver.SkillFinder of one runtime at one site.
type skillFinder struct {
	site    *Site
	runtime *Runtime
}

// Named returns the skills with a name, among the installed skills and the skills of the plugins that contain a path.
func (f skillFinder) Named(name, from string) []*driver.Draft {
	return forRuntime(f.site.skillsNamed(f.runtime, name, from))
}

// Candidates returns the indexes of the paths in a set whose plugins may have a name, with any prefix.
func (f skillFinder) Candidates(name string, set *driver.PluginSet) []int {
	res := f.site.resolution(f.runtime)
	return res.pluginsByName.Get(set, res.indexPlugins)[withoutPrefix(idKey(name))]
}

func (res *resolution) indexPlugins(set *driver.PluginSet) map[string][]int {
	byName := map[string][]int{}
	for i, path := range set.Paths {
		for _, sources := range res.setup.pluginsAt(path) {
			if len(sources) == 0 {
				continue
			}
			for _, m := range res.with(sources[0]).index.members {
				for _, key := range m.keys {
					name := withoutPrefix(key)
					byName[name] = append(byName[name], i)
				}
			}
		}
	}
	for name, numbers := range byName {
		byName[name] = slices.Compact(numbers)
	}
	return byName
}

func withoutPrefix(id string) string { return id[strings.LastIndexByte(id, ':')+1:] }

// skillsNamed returns the skills and commands that go by a name in any letter case,
// among the installed skills and the skills of the plugins that contain a file.
func (s *Site) skillsNamed(r *Runtime, name, from string) []*draft {
	res := s.resolution(r)
	found := res.named(name)
	for _, sources := range res.setup.pluginsAt(from) {
		if len(sources) == 0 {
			continue
		}
		e := res.with(sources[0])
		for _, number := range e.index.find(idKey(name)) {
			found = append(found, e.part(number).named(name)...)
		}
	}
	return found
}
