package audit

import (
	"slices"
	"strings"

	"skillsp/internal/files"
)

// SelfContained returns the files of a skill, if no other file can affect its
// abilities. This test is much cheaper than finding the abilities.
func (a *Auditor) SelfContained(skillFile string) (paths []string, ok bool) {
	view, dir := a.view, files.Parent(skillFile)
	hasSubmodule := slices.ContainsFunc(a.declaredAt(dir), func(m submodule) bool { return files.Within(dir, m.existingDir) })
	if view.IsFolder(skillFile) || !ownsFolder(view, skillFile) || a.isPlugin(dir) || hasSubmodule {
		return nil, false
	}
	for dirs := []string{dir}; len(dirs) > 0; dirs = dirs[1:] {
		entries, err := view.List(dirs[0])
		if err != nil || len(entries) == 0 || view.Stat(dirs[0]).Link {
			return nil, false
		}
		for _, e := range entries {
			path := files.Child(dirs[0], e.Name)
			if e.Kind == files.Folder {
				dirs = append(dirs, path)
				continue
			}
			file := view.Read(path)
			if e.Link || file.Err != nil || mayLeadOutside(file.Text) {
				return nil, false
			}
			paths = append(paths, path)
		}
	}
	return paths, true
}

// mayLeadOutside reports whether a text has a path that source.follow could resolve outside the folder:
// one that goes up, or one that starts with a variable.
func mayLeadOutside(text string) bool {
	if strings.Contains(text, "../") || strings.Contains(text, `..\`) {
		return true
	}
	for line := range strings.Lines(text) {
		if _, after, found := strings.Cut(line, "$"); found && strings.Contains(after, "/") {
			return true
		}
	}
	return false
}
