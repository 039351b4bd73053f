package compare

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/tree"
	"skillsp/resolve"
)

// plugin is one as a runtime knows it. It has a version only if the runtime updates by that.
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

// findPlugins returns those that a manifest or a marketplace declares.
func (s *side) findPlugins() (all []plugin) {
	seen := map[pluginKey]bool{}
	add := func(p plugin) {
		if k := (pluginKey{p.runtime, p.name, p.dir}); !seen[k] {
			seen[k], all = true, append(all, p)
		}
	}
	for _, path := range s.Subjects() {
		if filepath.Ext(path) != ".json" {
			continue
		}
		for _, part := range s.Parts(path) {
			releases := s.Site(path).Releases(part)
			for _, r := range releases {
				add(plugin{part.Runtime, r.Name, r.Dir, r.Version, r.Path, r.Overruled, r.Content})
			}
			if part.Kind == resolve.Manifest && releases == nil {
				name := tree.ParseJSON(s.View.Read(path).Text).Root.Get("name").Str()
				add(plugin{runtime: part.Runtime, name: cmp.Or(name, filepath.Base(part.Plugin)), dir: part.Plugin})
			}
		}
	}
	return all
}

// pluginIndex finds the plugins of one side. Under a key without a folder stands the first of that name.
type pluginIndex map[pluginKey]plugin

func indexPlugins(all []plugin) pluginIndex {
	index := pluginIndex{}
	for _, p := range slices.Backward(all) {
		index[pluginKey{p.runtime, p.name, p.dir}], index[pluginKey{p.runtime, p.name, ""}] = p, p
	}
	return index
}

// among finds a plugin on the other side: in its place, else moved.
func (p plugin) among(others pluginIndex) (found plugin, ok bool) {
	if found, ok = others[pluginKey{p.runtime, p.name, p.dir}]; !ok {
		found, ok = others[pluginKey{p.runtime, p.name, ""}]
	}
	return found, ok
}
