package claudecode

import (
	"slices"

	"skillsp/internal/base/files"
	"skillsp/resolve/internal/engine"
)

func releases(s *engine.Setup, part engine.Part) (all []engine.Release) {
	dir := files.Parent(files.Parent(part.Path))
	plugins := marketplaceAt(s, dir).plugins
	if part.Kind == engine.Manifest {
		plugins = pluginsIn(s, dir).plugins
	}
	for _, p := range plugins {
		if p.exclusion == nil {
			all = append(all, p.release(s))
		}
	}
	return all
}

// release takes the manifest's version, else the entry's, as an update does.
func (p *plugin) release(s *engine.Setup) engine.Release {
	r := engine.Release{Name: p.name, Dir: p.dir, Version: p.entry.Get("version").Str(), Path: p.market.Path, Content: []string{p.dir}}
	if own := p.manifest.Root.Get("version").Str(); own != "" {
		r.Version, r.Path, r.Overruled = own, p.manifest.Path, r.Version
	}
	// At the top of a repository lies much else, other plugins too.
	if marketplaceAt(s, p.dir).Path != "" || s.View.Exists(files.Child(p.dir, ".git")) {
		r.Content = slices.Concat(p.skills, p.commands, p.agents, p.hooks)
		if p.manifest.Path != "" {
			r.Content = append(r.Content, p.manifest.Path)
			for _, name := range []string{".mcp.json", ".lsp.json", "bin", "hooks", "scripts"} {
				r.Content = append(r.Content, files.Child(p.dir, name))
			}
		}
	}
	return r
}
