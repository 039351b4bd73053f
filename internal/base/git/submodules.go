package git

import (
	"path/filepath"
	"slices"

	"skillsp/internal/base/files"
)

// AbsentSubmodules returns the real paths of the submodules at or below a folder
// that are not checked out, sorted. It looks into those that are.
func AbsentSubmodules(view *files.View, dir string) (absent []string, err error) {
	dir = view.Real(dir)
	r, _ := holding(view, files.Child(dir, ".gitmodules"))
	index, err := r.index()
	for name, entry := range index.objects {
		if entry.mode != modeSubmodule {
			continue
		}
		path := filepath.Join(r.Top, filepath.FromSlash(name))
		addedLater := view.IsMounted(r.Top) && !view.IsFolder(path) // the view is of a revision, and the index is not
		if addedLater || !files.Within(dir, path) {
			continue
		}
		if entries, _ := view.List(path); len(entries) == 0 {
			absent = append(absent, path)
		} else if view.Exists(files.Child(path, ".git")) {
			inner, err := AbsentSubmodules(view, path)
			if err != nil {
				return nil, err
			}
			absent = append(absent, inner...)
		}
	}
	slices.Sort(absent)
	return absent, err
}
