package claudecode

import (
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// siblings are the plugins with skills that a marketplace lists, or that a folder contains.
type siblings struct {
	driver.PluginSet
	plugins []*plugin // one for each path
}

type siblingsKey struct {
	dir    string
	listed bool
}

// siblingsOf returns the plugins of the marketplaces around a file, and the plugins next to the folder of its own.
func siblingsOf(s *driver.Setup, path, own string) (groups []*siblings) {
	add := func(key siblingsKey, plugins func() []*plugin) {
		groups = append(groups, memo.Of(&s.Derived, key, func() *siblings {
			group := new(siblings)
			for _, p := range plugins() {
				if len(p.skills) > 0 {
					group.plugins = append(group.plugins, p)
					group.Paths = append(group.Paths, files.Child(p.skills[0], skill.FileName))
				}
			}
			return group
		}))
	}
	for _, dir := range markedFolders(s, files.Parent(path)) {
		add(siblingsKey{dir, true}, func() []*plugin { return marketplaceAt(s, dir).plugins })
	}
	if parent := files.Parent(own); own != "" && files.Within(s.Project, parent) {
		add(siblingsKey{parent, false}, func() (all []*plugin) {
			for _, name := range s.NamesIn(parent) {
				all = append(all, pluginsIn(s, files.Child(parent, name))...)
			}
			return all
		})
	}
	return groups
}
