package workspace

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/resolve"
)

// Prompts returns the instructions, commands, subagents, hooks, manifests, MCP servers
// and READMEs in the scope, sorted. A file with several paths comes once, by its real one.
func (sc Scope) Prompts() []string {
	var all []string
	for _, dir := range sc.Dirs {
		all = append(all, sc.looseFiles.Get(dir, sc.findLooseFiles).prompts...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Links returns the symbolic links in the scope, except those that git ignores.
func (sc Scope) Links() (all []string) {
	for _, dir := range sc.Dirs {
		all = append(all, sc.looseFiles.Get(dir, sc.findLooseFiles).links...)
	}
	return all
}

// looseFiles is what a search needs to know about a folder besides its subjects.
type looseFiles struct{ prompts, links []string }

// Prompt returns how a file that may name skills is read. A plugin can keep
// its commands and subagents anywhere, and need not have a manifest.
func (s *Snapshot) Prompt(path string) resolve.Prompt {
	site := s.Site(path)
	prompt, ok := site.Prompt(path)
	if !ok {
		prompt.Base, prompt.Sigils = files.Parent(path), "/"
		if parts := site.Parts(path, resolve.Runtimes()); len(parts) > 0 && parts[0].Plugin != "" {
			prompt.Base = parts[0].Plugin
		}
	}
	return prompt
}

func (s *Snapshot) findLooseFiles(root string) (found looseFiles) {
	site := s.Site(root)
	realRoot := s.View.Real(root)
	seen := map[string]bool{}
	walker := files.Walker{View: s.View}
	walker.Way = func(dir string) files.Way {
		if resolve.IsPromptFolder(dir) {
			return files.Through
		}
		return site.WalkRule(dir)
	}
	walker.Visit = func(dir string, entries []files.Entry, _ error) {
		if dir == root {
			entries, _ = s.View.List(dir) // personal instructions are ignored by git
		}
		for _, e := range entries {
			path := files.Child(dir, e.Name)
			if e.Link {
				found.links = append(found.links, path)
			}
			_, ok := site.Prompt(path)
			ok = ok || e.Name == ".mcp.json" || isReadme(s, site, path)
			if !ok || e.Kind != files.Regular || s.configFor(path).Excludes(path) {
				continue
			}
			rel, inside := files.Below(realRoot, s.View.Real(path))
			if !inside {
				continue
			}
			if _, ok := site.Prompt(files.Child(root, filepath.FromSlash(rel))); ok {
				path = files.Child(root, filepath.FromSlash(rel))
			}
			if !seen[rel] {
				seen[rel] = true
				found.prompts = append(found.prompts, path)
			}
		}
	}
	walker.Walk(root)
	return found
}
