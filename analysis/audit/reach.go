package audit

import (
	"slices"
	"strings"

	"skillsp/internal/files"
)

// SelfContained returns the files of a skill, if its abilities can follow from
// no others. That is far cheaper to tell than what the abilities are.
func (a *Auditor) SelfContained(skillFile string) (paths []string, ok bool) {
	view, dir := a.view, files.Parent(skillFile)
	holdsSubmodule := slices.ContainsFunc(a.declaredAt(dir), func(m submodule) bool { return files.Within(dir, m.holder) })
	if view.IsFolder(skillFile) || !ownsFolder(view, skillFile) || a.isPlugin(dir) || holdsSubmodule {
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
			} else if file := view.Read(path); e.Link || file.Err != nil || mayLeadOutside(file.Text) {
				return nil, false
			} else {
				paths = append(paths, path)
			}
		}
	}
	return paths, true
}

// mayLeadOutside reports whether a text has either kind of path that follow takes out of a folder.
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
