package engine

import (
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
)

// This file lists all the parts of the author's plugins. Only a name that leads nowhere, a subagent's name and
// completion need that.

// pluginParts are the parts of one plugin, under each of their IDs.
type pluginParts struct {
	all       []Callable
	subagents map[string]Callable // by the key of the ID
	lost      map[string]bool     // the names in frontmatter that the runtime cannot read
	complete  bool
}

func (n Callables) partsOf(p *driver.Namespace) *pluginParts {
	return n.table(false).pluginParts.Get(p, func(*driver.Namespace) *pluginParts {
		parts := &pluginParts{subagents: map[string]Callable{}, lost: map[string]bool{}, complete: !p.Broken}
		parts.add(n.table(false), p, p.Sources)
		parts.add(n.table(true), p, p.Subagents)
		for _, script := range n.scriptsOf(p) {
			if script.ID == "" {
				parts.complete = false
			} else {
				parts.all = append(parts.all, script)
			}
		}
		for _, part := range parts.all {
			if part.Subagent {
				parts.subagents[n.naming.SubagentKey(part.ID)] = part
			}
		}
		// An empty plugin may be a submodule that is not checked out, or be filled by a build.
		parts.complete = parts.complete && len(parts.all) > 0
		return parts
	})
}

func (parts *pluginParts) add(res *resolution, p *driver.Namespace, sources []*driver.Source) {
	if len(sources) == 0 {
		return
	}
	for _, m := range res.with(sources[0]).index.members {
		parts.all = append(parts.all, callableOf(res, p, m, m.FirstID))
		if m.Alias != "" && m.Alias != m.FirstID {
			parts.all = append(parts.all, callableOf(res, p, m, m.Alias))
		}
		if name := m.summary.writtenName; name != m.Summary.Name && !strings.HasSuffix(m.FirstID, ":"+name) {
			parts.lost[name] = true
		}
	}
}

// HasLostName reports whether a part of a plugin declares a name in frontmatter that the runtime cannot read.
func (n Callables) HasLostName(p *driver.Namespace, name string) bool { return n.partsOf(p).lost[name] }

// Parts returns the parts of a plugin, under each of their IDs. The caller must not change them. They are not
// complete if the plugin may have others that cannot be read.
func (n Callables) Parts(p *driver.Namespace) (parts []Callable, complete bool) {
	found := n.partsOf(p)
	return found.all, found.complete
}

// AllPlugins returns the author's plugins that the file can name, its own first.
func (n Callables) AllPlugins() []*driver.Namespace {
	all, seen := slices.Clone(n.Own), map[*driver.Namespace]bool{}
	for _, group := range n.near {
		all = append(all, group.Plugins...)
	}
	return slices.DeleteFunc(all, func(p *driver.Namespace) (again bool) {
		again = seen[p]
		seen[p] = true
		return again
	})
}

// EndingIn returns the parts of the author's plugins whose IDs have the same last word as a name, in any letter case.
// Those of the file's own plugins come first.
func (n Callables) EndingIn(name string) (found []Callable) {
	key, res := lastWord(name), n.table(false)
	for _, p := range n.Own {
		found = append(found, res.partsByWord.Get(p, func(any) map[string][]Callable { return n.byLastWord(p) })[key]...)
	}
	for _, group := range n.near {
		found = append(found, res.partsByWord.Get(group, func(any) map[string][]Callable { return n.byLastWord(group.Plugins...) })[key]...)
	}
	return found
}

func lastWord(id string) string { return strings.ToLower(withoutPrefix(id)) }

func (n Callables) byLastWord(plugins ...*driver.Namespace) map[string][]Callable {
	index := map[string][]Callable{}
	for _, p := range plugins {
		for _, part := range n.partsOf(p).all {
			index[lastWord(part.ID)] = append(index[lastWord(part.ID)], part)
		}
	}
	return index
}

// HasFileFor reports whether a plugin has a file that is named for the last word of an ID, though it may not load.
func (n Callables) HasFileFor(p *driver.Namespace, id string, subagent bool) bool {
	sources := p.Intended
	if subagent {
		sources = p.IntendedSubagents
	}
	return slices.ContainsFunc(sources, func(src *driver.Source) bool { return n.fileNamesIn(src)[lastWord(id)] })
}

func (n Callables) fileNamesIn(src *driver.Source) map[string]bool {
	return n.table(false).fileNames.Get(scanKey{src.Dir, src.Shape}, func(scanKey) map[string]bool {
		names := map[string]bool{}
		for _, c := range keptCandidatesOf(src, n.site.View) {
			names[lastWord(c.Stem)] = true
		}
		return names
	})
}
