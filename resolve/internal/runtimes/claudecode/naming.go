package claudecode

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

// naming says how Claude Code finds the part of a plugin that a text names.
func naming(s *driver.Setup) *driver.Naming {
	return &driver.Naming{
		Around:          func(path string) ([]*driver.Namespace, []*driver.Neighbourhood) { return namespacesAround(s, path) },
		IsForeign:       func(path, prefix string) bool { return isForeignPrefix(s, path, prefix) },
		CopiesSubagents: copiesSubagents,
		SubagentKey:     schema.PlainKey, // the Agent tool ignores letter case and separators; the ID of a skill has to be exact
		ScriptName:      workflowName,
		InstallNotes: func(path, src string) []driver.Note {
			return append(installNotes(s, path, src), formNotes(s, path, src)...)
		},
	}
}

func copiesSubagents(now *files.View, p *driver.Namespace) bool {
	return slices.ContainsFunc([]string{"install.sh", "install.ps1", "scripts/install.sh"}, func(name string) bool {
		script := now.Read(filepath.Join(p.Dir, name)).Text
		return strings.Contains(script, ".claude") && strings.Contains(script, "agents")
	})
}

// neighbourhoodKey has the index of a folder, or a group of siblings.
type neighbourhoodKey struct{ of any }

func namespacesAround(s *driver.Setup, path string) (own []*driver.Namespace, near []*driver.Neighbourhood) {
	if markedFolders(s, files.Parent(path)) == nil {
		return nil, nil
	}
	for p := range pluginsNaming(s, path) {
		own = append(own, p.namespace(s))
	}
	ownDir := ""
	indexes := indexesAbove(s, path)
	if len(indexes) > 0 {
		ownDir = indexes[0].dir
		if own == nil && files.Parent(path) == ownDir && len(indexes[0].plugins) == 1 {
			own = append(own, indexes[0].plugins[0].namespace(s)) // such as its README
		}
	}
	for _, index := range indexes {
		near = append(near, memo.Of(&s.Derived, neighbourhoodKey{index}, func() *driver.Neighbourhood {
			return neighbourhoodOf(s, index.plugins)
		}))
	}
	for _, group := range siblingsOf(s, path, ownDir) {
		near = append(near, memo.Of(&s.Derived, neighbourhoodKey{group}, func() *driver.Neighbourhood {
			return neighbourhoodOf(s, group.plugins)
		}))
	}
	return own, near
}

func neighbourhoodOf(s *driver.Setup, plugins []*plugin) *driver.Neighbourhood {
	group := &driver.Neighbourhood{ByName: map[string][]*driver.Namespace{}}
	for _, p := range plugins {
		group.Plugins = append(group.Plugins, p.namespace(s))
		group.ByName[p.name] = append(group.ByName[p.name], p.namespace(s))
	}
	return group
}

var (
	// intendedSkills also finds the skills that are too deep to load, or have no folder.
	intendedSkills = &driver.Shape{Depth: 4, Nested: true, Flat: true, Ignored: []string{"node_modules"}}
	// anyMarkdown also finds links, and the commands that a SKILL.md next to them hides.
	anyMarkdown = subagentFiles
)

type namespaceKey struct{ *plugin }

func (p *plugin) namespace(s *driver.Setup) *driver.Namespace {
	return memo.Of(&s.Derived, namespaceKey{p}, func() *driver.Namespace {
		return &driver.Namespace{
			Name: p.name, Dir: p.dir,
			Synonyms:  []string{p.entry.Get("name").Str(), p.market.Root.Get("name").Str(), filepath.Base(p.dir)},
			Sources:   p.rankedSources(s, false),
			Subagents: p.rankedSources(s, true),
			Intended: []*driver.Source{
				{Dir: files.Child(p.dir, "skills"), Shape: intendedSkills},
				{Dir: files.Child(p.dir, "commands"), Shape: intendedSkills},
				{Dir: files.Child(p.dir, "commands"), Shape: anyMarkdown},
			},
			IntendedSubagents: []*driver.Source{{Dir: files.Child(p.dir, "agents"), Shape: anyMarkdown}},
			Scripts:           p.workflows(s),
			Broken:            p.manifest.Path != "" && p.manifest.Root == nil,
		}
	})
}

// otherPrefixes are those of other programs and of earlier versions, as in /skill:name and /project:name.
var otherPrefixes = []string{"skill", "skills", "flow", "prompts", "project", "user", "plugin", "mcp"}

// isForeignPrefix reports whether a prefix is another program's, a dependency's, or that of an entry from elsewhere.
func isForeignPrefix(s *driver.Setup, path, prefix string) bool {
	if slices.Contains(otherPrefixes, prefix) {
		return true
	}
	for _, dir := range markedFolders(s, files.Parent(path)) {
		if m := marketplaceAt(s, dir); m.entries[prefix] != nil && m.byName[prefix] == nil {
			return true
		}
	}
	for p := range pluginsNaming(s, path) {
		for _, dependency := range slices.Concat(p.manifest.Root.Get("dependencies").Elements(), p.entry.Get("dependencies").Elements()) {
			if name, _, _ := strings.Cut(dependencyName(dependency), "@"); name == prefix {
				return true
			}
		}
	}
	return false
}
