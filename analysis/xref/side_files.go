package xref

import (
	"cmp"
	"maps"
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
	base  string // the folder of its plugin or project
	skill string // in place of base, the file of the skill that it belongs to
	sigil string // with which it calls a skill
}

var (
	// These are in a plugin's folder, or in a dot folder of a plugin or a project.
	sideNames = []string{".mcp.json", "mcp.json", ".lsp.json", "lsp.json", ".app.json", "hooks.json", "settings.json", "plugin.json"}
	// Nothing that a plugin has in these needs an entry in its manifest.
	sideFolders    = []string{"monitors", "hooks", "output-styles", "workflows"}
	sideExtensions = []string{".json", ".toml", ".yaml", ".md", ".sh", ".py", ".js", ".mjs", ".cjs", ".ts"}
)

// sideFilesIn returns the side files of a scope. Some may be of a kind that is checked too.
func sideFilesIn(scope workspace.Scope) []File {
	c := sideCollector{scope: scope, seen: map[string]bool{}}
	ofSkills := resolve.Loads().Skill
	plugins := map[string]bool{}
	var skills []string
	for _, path := range scope.Subjects() {
		if scope.Site(path).IsSkillFile(path) {
			skills = append(skills, path)
			for _, at := range ofSkills {
				c.add(filepath.Join(files.Parent(path), at.Path), sideFile{skill: path, sigil: at.Runtime.Sigil()})
			}
		} else if part, ok := PartOf(scope.Snapshot, path); ok {
			plugins[part.Plugin] = true
			if part.Kind == resolve.Manifest || part.Kind == resolve.Marketplace {
				c.addComponents(path)
			}
		}
	}
	// A plugin may have nothing but skills. Only a verdict shows that it is loaded.
	for _, path := range skills {
		if slices.ContainsFunc(scope.Site(path).PluginsAt(path), func(p resolve.Plugin) bool { return !plugins[p.Dir] }) {
			s, _ := scope.Judged(path)
			plugins[s.Plugin()] = true
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(plugins)) {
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
	found []File
}

func (c *sideCollector) add(path string, side sideFile) {
	view := c.scope.View
	if !slices.Contains(sideExtensions, filepath.Ext(path)) || !view.IsFile(path) {
		return
	}
	at := view.Real(path)
	inside := slices.ContainsFunc(c.scope.Dirs, func(dir string) bool { return files.Within(view.Real(dir), at) })
	if inside && !c.seen[at] {
		c.seen[at] = true
		c.found = append(c.found, File{Path: path, side: side})
	}
}

func (c *sideCollector) addNamed(dir, base string) {
	for _, name := range sideNames {
		c.add(files.Child(dir, name), sideFile{base: base, sigil: "/"})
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
		c.add(path, sideFile{base: base, sigil: "/"})
	} else if !entry.Link && entry.Name != "node_modules" {
		entries, _ := c.scope.View.List(path)
		for _, e := range entries {
			c.addAll(files.Child(path, e.Name), base)
		}
	}
}

// sideMentions returns none for a file of a kind that has its own.
func sideMentions(snapshot *workspace.Snapshot, f File, wanted mentionFilter) []Mention {
	if mentionReaderOf(snapshot, f.Path) != nil {
		return nil
	}
	prompt := snapshot.Prompt(f.Path)
	prompt.Base, prompt.Sigils = f.side.base, f.side.sigil
	if f.side.skill != "" {
		s, _ := snapshot.Judged(f.side.skill)
		prompt.Base = cmp.Or(s.Plugin(), s.Dir)
	}
	return mentionsFor(snapshot, f.Path, prompt, wanted)
}
