package git

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/memo"
)

// pastSubmodules is the key under which the view of a revision keeps the commit of each submodule, by real path.
type pastSubmodules struct{}

// SubmoduleCommit returns the commit that git records for a submodule, or "" if the folder is not a submodule.
func SubmoduleCommit(view *files.View, dir string) (string, error) {
	if view.IsMounted(dir) {
		return memo.Of(view.Layout, pastSubmodules{}, func() map[string]string { return nil })[view.Real(dir)], nil
	}
	r, name := repositoryOf(view, dir)
	index, err := r.index()
	if entry := index.objects[name]; entry.mode == modeSubmodule {
		return entry.hash, nil
	}
	return "", err
}

// AbsentSubmodules returns the real paths of the submodules at or below a folder
// that are not checked out, sorted. It also searches inside the submodules that are checked out.
func AbsentSubmodules(view *files.View, dir string) (absent []string, err error) {
	dir = view.Real(dir)
	r, _ := repositoryOf(view, files.Child(dir, ".gitmodules"))
	index, err := r.index()
	for name, entry := range index.objects {
		if entry.mode != modeSubmodule {
			continue
		}
		path := filepath.Join(r.Top, filepath.FromSlash(name))
		if !files.Within(dir, path) {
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
