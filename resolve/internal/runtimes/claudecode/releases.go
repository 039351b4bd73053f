package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

func releases(s *driver.Setup, part driver.Part) (all []driver.Release) {
	dir := files.Parent(files.Parent(part.Path))
	plugins := marketplaceAt(s, dir).plugins
	if part.Kind == driver.Manifest {
		plugins = pluginsIn(s, dir)
	}
	for _, p := range plugins {
		if p.exclusion == nil {
			all = append(all, p.release(s))
		}
	}
	return all
}

// release takes the manifest's version, else the entry's, as an update does.
func (p *plugin) release(s *driver.Setup) driver.Release {
	r := driver.Release{Name: p.name, Dir: p.dir, Version: p.entry.Get("version").Str(), Path: p.market.Path, Content: p.content(s)}
	if own := p.manifest.Root.Get("version").Str(); own != "" {
		r.Version, r.Path, r.IgnoredVersion = own, p.manifest.Path, r.Version
	}
	// The root of a repository contains much more than the plugin, such as other plugins.
	shared := marketplaceAt(s, p.dir).Path != "" || s.View.Exists(files.Child(p.dir, ".git"))
	if !shared {
		r.Content = append(r.Content, p.dir)
	}
	return r
}

// content returns what Claude Code loads of a plugin, and what the hooks and servers of its entry name.
func (p *plugin) content(s *driver.Setup) []string {
	all := slices.Concat(p.skills, p.commands, p.agents, p.hooks)
	names := []string{".mcp.json", ".lsp.json", "bin", "monitors", "output-styles", "settings.json"}
	if p.manifest.Path != "" {
		all = append(all, p.manifest.Path)
		names = append(names, "hooks", "scripts")
	}
	for _, key := range []string{"hooks", "mcpServers", "lspServers"} {
		node := p.entry.Get(key)
		if node == nil {
			continue
		}
		src := node.Span.In(s.View.Read(p.market.Path).Text)
		for _, word := range skill.LoosePaths(src) {
			name := word.Span.In(src)
			if word.Variable == "CLAUDE_PLUGIN_ROOT" || strings.HasPrefix(name, "./") {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		if path := filepath.Join(p.dir, name); path != p.dir && files.Within(p.dir, path) {
			all = append(all, path)
		}
	}
	return all
}
