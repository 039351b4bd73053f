package git

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/gcfg"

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

// Submodule is an entry of a .gitmodules. Its path has slashes, and starts in the folder of that file.
type Submodule struct{ Path, URL string }

// DeclaredSubmodules reads the text of a .gitmodules. With an error, it returns the entries before it.
func DeclaredSubmodules(src string) (all []Submodule, err error) {
	var names []string
	urls := map[string]string{}
	err = gcfg.ReadWithCallback(strings.NewReader(files.GitLines(src)), func(_, name, key, value string, _ bool) error {
		switch strings.ToLower(key) {
		case "path":
			names, all = append(names, name), append(all, Submodule{Path: value})
		case "url":
			urls[name] = value
		}
		return nil
	})
	for i, name := range names {
		all[i].URL = urls[name]
	}
	return all, err
}
