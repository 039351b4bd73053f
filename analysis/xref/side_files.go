package xref

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/resolve"
)

// sideFile is one that a runtime reads or runs and that gets no check, such as
// a plugin's servers or monitors. It may still name a skill or its files.
type sideFile struct {
	path  string
	base  string // the folder of its plugin, skill or project
	sigil string // with which it calls a skill
}

var (
	// These are in a plugin's folder, or in a dot folder of a plugin or a project.
	sideNames = []string{".mcp.json", "mcp.json", ".lsp.json", "lsp.json", ".app.json", "hooks.json", "settings.json", "plugin.json"}
	// Nothing that a plugin has in these needs an entry in its manifest.
	sideFolders    = []string{"monitors", "hooks", "output-styles", "workflows"}
	sideExtensions = []string{".json", ".toml", ".yaml", ".md", ".sh", ".py", ".js", ".mjs", ".cjs", ".ts"}
)

// sideFilesAround returns the side files of the workspace. Some may be of a kind that is checked too.
func sideFilesAround(snapshot *workspace.Snapshot, around string) []sideFile {
	scope := snapshot.Around(around)
	c := sideCollector{scope: scope, seen: map[string]bool{}}
	ofSkills := resolve.Loads().Skill
	var plugins []string
	for _, path := range scope.Subjects() {
		if s, ok := snapshot.Skill(path); ok {
			for _, at := range ofSkills {
				c.add(sideFile{filepath.Join(s.Dir, at.Path), cmp.Or(s.Plugin(), s.Dir), at.Runtime.Sigil()})
			}
			plugins = append(plugins, s.Plugin())
		} else if part, ok := PartOf(snapshot, path); ok {
			plugins = append(plugins, part.Plugin)
			if part.Kind == resolve.Manifest || part.Kind == resolve.Marketplace {
				c.addComponents(path)
			}
		}
	}
	slices.Sort(plugins)
	for _, dir := range slices.Compact(plugins) {
		if dir == "" || !scope.Contains(dir) {
			continue
		}
		c.addNamed(dir, dir)
		c.addDotFolders(dir)
		for _, folder := range sideFolders {
			c.addAll(files.Child(dir, folder), dir)
		}
	}
	for _, dir := range scope.Dirs {
		c.addDotFolders(dir)
	}
	return c.found
}

type sideCollector struct {
	scope workspace.Scope
	seen  map[string]bool // by real path
	found []sideFile
}

func (c *sideCollector) add(file sideFile) {
	view := c.scope.View
	if !slices.Contains(sideExtensions, filepath.Ext(file.path)) || !view.IsFile(file.path) {
		return
	}
	at := view.Real(file.path)
	inside := slices.ContainsFunc(c.scope.Dirs, func(dir string) bool { return files.Within(view.Real(dir), at) })
	if inside && !c.seen[at] {
		c.seen[at] = true
		c.found = append(c.found, file)
	}
}

func (c *sideCollector) addNamed(dir, base string) {
	for _, name := range sideNames {
		c.add(sideFile{files.Child(dir, name), base, "/"})
	}
}

func (c *sideCollector) addDotFolders(dir string) {
	entries, _ := c.scope.View.List(dir)
	for _, e := range entries {
		if e.Kind == files.Folder && strings.HasPrefix(e.Name, ".") {
			c.addNamed(files.Child(dir, e.Name), dir)
		}
	}
}

// addComponents adds what a manifest or a marketplace names, other than skills and whole plugins.
func (c *sideCollector) addComponents(path string) {
	for _, p := range PartPaths(c.scope.Snapshot, path) {
		if p.isSide && p.To != p.base {
			c.addAll(p.To, p.base)
		}
	}
}

func (c *sideCollector) addAll(path, base string) {
	if entry := c.scope.View.Stat(path); entry.Kind != files.Folder {
		c.add(sideFile{path, base, "/"})
	} else if !entry.Link && entry.Name != "node_modules" {
		entries, _ := c.scope.View.List(path)
		for _, e := range entries {
			c.addAll(files.Child(path, e.Name), base)
		}
	}
}

// mentions returns none for a file of a kind that has its own.
func (f sideFile) mentions(snapshot *workspace.Snapshot) []Mention {
	if mentionReaderOf(snapshot, f.path) != nil {
		return nil
	}
	prompt := snapshot.Prompt(f.path)
	prompt.Base = f.base
	prompt.Sigils = f.sigil
	return mentionsFor(snapshot, f.path, prompt, anyMention)
}
