package git

import (
	"runtime"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"

	"skillsp/internal/base/files"
	"skillsp/internal/base/memo"
)

// IsExecutable reports whether a copy of a file may be run. That is up to its
// mode, or to git's where the disk keeps none. There it is not known of a file
// that git does not track.
func IsExecutable(view *files.View, path string) (executable, known bool) {
	r, name := holding(view, path)
	mode, set := r.config.values["core.filemode"]
	if view.IsMounted(path) || runtime.GOOS != "windows" && (!set || isTrue(mode)) {
		return view.IsExecutable(path), true
	}
	index, _ := r.Index() // one that cannot be read tracks nothing
	return index[name] == filemode.Executable, index[name] != filemode.Empty
}

// KeepsLineEnds reports whether others get a file with the line ends that it
// has here. Where git converts them, as it does by default on Windows, that
// holds only if it tracks these very bytes.
func KeepsLineEnds(view *files.View, path string) bool {
	r, name := holding(view, path)
	if view.IsMounted(path) || r.Dir == "" || runtime.GOOS != "windows" && r.config.values["core.autocrlf"] != "true" {
		return true
	}
	_, err := r.Index()
	return err == nil && r.blobs[name] == plumbing.ComputeHash(plumbing.BlobObject, []byte(view.Read(path).Text))
}

type repositoryKey struct{ top string }

// holding returns a file's repository, with its own configuration alone, and the file's name in it.
func holding(view *files.View, path string) (*Repository, string) {
	path = view.Real(path)
	top := view.GitRoot(files.Parent(path))
	if top == "" {
		return &Repository{index: func() (Index, error) { return nil, nil }}, ""
	}
	name, _ := files.Below(top, path)
	return memo.Of(view.Layout, repositoryKey{top}, func() *Repository {
		r, _ := Open(view, top, User{}) // what cannot be read keeps its default
		return r
	}), name
}
