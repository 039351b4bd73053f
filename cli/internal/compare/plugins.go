package compare

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/tree"
	"skillsp/resolve"
)

// plugin is a plugin as one runtime knows it. It has a version only if the runtime uses versions to decide on updates.
type plugin struct {
	runtime                  *resolve.Runtime
	name, dir                string
	version, path, overruled string
	content                  []string
}

type pluginKey struct {
	runtime   *resolve.Runtime
	name, dir string
}

// findPlugins returns the plugins that a manifest or a marketplace declares.
func (s *side) findPlugins() (all []plugin) {
	seen := map[pluginKey]bool{}
	add := func(p plugin) {
		k := pluginKey{p.runtime, p.name, p.dir}
		if !seen[k] {
			seen[k] = true
			all = append(all, p)
		}
	}
	for _, path := range s.Subjects() {
		if filepath.Ext(path) != ".json" {
			continue
		}
		for _, part := range s.Parts(path) {
			releases := s.Site(path).Releases(part)
			for _, r := range releases {
				add(plugin{part.Runtime, r.Name, r.Dir, r.Version, r.Path, r.IgnoredVersion, r.Content})
			}
			if part.Kind == resolve.Manifest && releases == nil && !part.Unread() {
				name := tree.ParseJSON(s.View.Read(path).Text).Root.Get("name").Str()
				add(plugin{runtime: part.Runtime, name: cmp.Or(name, filepath.Base(part.Plugin)), dir: part.Plugin})
			}
		}
	}
	return all
}

// pluginIndex finds the plugins of one side. A key without a folder gives the first plugin of that name.
type pluginIndex map[pluginKey]plugin

func indexPlugins(all []plugin) pluginIndex {
	index := pluginIndex{}
	for _, p := range slices.Backward(all) {
		index[pluginKey{p.runtime, p.name, p.dir}] = p
		index[pluginKey{p.runtime, p.name, ""}] = p
	}
	return index
}

// among finds a plugin on the other side: in the same folder, or else in any other.
func (p plugin) among(others pluginIndex) (found plugin, ok bool) {
	found, ok = others[pluginKey{p.runtime, p.name, p.dir}]
	if !ok {
		found, ok = others[pluginKey{p.runtime, p.name, ""}]
	}
	return found, ok
}
