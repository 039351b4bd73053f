package git

import (
	"runtime"

	"skillsp/internal/files"
	"skillsp/internal/memo"
)

// IsExecutable reports whether a copy of a file can be run. The file's mode decides. If the file system stores no
// modes, the mode in git's index decides, and known is false for a file that git does not track.
func IsExecutable(view *files.View, path string) (executable, known bool) {
	if view.IsMounted(path) {
		return view.IsExecutable(path), true
	}
	r, name := repositoryOf(view, path)
	if runtime.GOOS != "windows" && !r.config.isOff("core.filemode") {
		return view.IsExecutable(path), true
	}
	index, _ := r.index() // an unreadable index counts as empty
	file, known := index.objects[name]
	return file.mode == modeExecutable, known
}

// KeepsLineEnds reports whether other people get a file with the same line ends that it has here. If git converts
// line ends, as it does by default on Windows, that is true only if git tracks exactly these bytes.
func KeepsLineEnds(view *files.View, path string) bool {
	if view.IsMounted(path) {
		return true
	}
	r, name := repositoryOf(view, path)
	if r.Dir == "" || runtime.GOOS != "windows" && r.config["core.autocrlf"] != "true" {
		return true
	}
	index, _ := r.index() // an unreadable index counts as empty
	return index.objects[name].hash == r.blobHash(view.Read(path).Text)
}

type repositoryKey struct{ top string }

// repositoryOf returns the repository of a file, and the file's name in it. It reads only the repository's own
// configuration.
func repositoryOf(view *files.View, path string) (*Repository, string) {
	path = view.Real(path)
	top := view.GitRoot(files.Parent(path))
	name, _ := files.Below(top, path)
	return memo.Of(view.Layout, repositoryKey{top}, func() *Repository {
		r := locate(view, top, top, User{})
		if r.Dir != "" {
			_ = r.readConfig() // a setting that cannot be read keeps its default
		}
		return r
	}), name
}
