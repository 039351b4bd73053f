package git

import (
	"path/filepath"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"skillsp/internal/base/files"
)

// AbsentSubmodules returns the real paths of the submodules at or below a folder
// that are not checked out, sorted. It looks into those that are.
func AbsentSubmodules(view *files.View, dir string) (absent []string, err error) {
	dir = view.Real(dir)
	r, _ := holding(view, files.Child(dir, ".gitmodules"))
	index, err := r.Index()
	for name, mode := range index {
		path := filepath.Join(r.Top, filepath.FromSlash(name))
		if mode != filemode.Submodule || !files.Within(dir, path) {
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
