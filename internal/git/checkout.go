package git

import (
	"runtime"

	"skillsp/internal/files"
	"skillsp/internal/memo"
)

// IsExecutable reports whether a copy of a file may be run. That is up to its
// mode, or to git's where the disk keeps none. There it is not known of a file
// that git does not track.
func IsExecutable(view *files.View, path string) (executable, known bool) {
	if view.IsMounted(path) {
		return view.IsExecutable(path), true
	}
	r, name := holding(view, path)
	if runtime.GOOS != "windows" && !r.config.isOff("core.filemode") {
		return view.IsExecutable(path), true
	}
	index, _ := r.index() // one that cannot be read tracks nothing
	file, known := index.objects[name]
	return file.mode == modeExecutable, known
}

// KeepsLineEnds reports whether others get a file with the line ends that it
// has here. Where git converts them, as it does by default on Windows, that
// holds only if it tracks these very bytes.
func KeepsLineEnds(view *files.View, path string) bool {
	if view.IsMounted(path) {
		return true
	}
	r, name := holding(view, path)
	if r.Dir == "" || runtime.GOOS != "windows" && r.config["core.autocrlf"] != "true" {
		return true
	}
	index, _ := r.index() // likewise
	return index.objects[name].hash == r.blobHash(view.Read(path).Text)
}

type repositoryKey struct{ top string }

// holding returns a file's repository, with its own configuration alone, and the file's name in it.
func holding(view *files.View, path string) (*Repository, string) {
	path = view.Real(path)
	top := view.GitRoot(files.Parent(path))
	name, _ := files.Below(top, path)
	return memo.Of(view.Layout, repositoryKey{top}, func() *Repository {
		r := locate(view, top, top, User{})
		if r.Dir != "" {
			_ = r.readConfig() // what cannot be read keeps its default
		}
		return r
	}), name
}
