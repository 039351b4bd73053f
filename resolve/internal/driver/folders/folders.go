// Package folders finds the folders in which several runtimes look: those above
// the launch folder or a file, and the cache. It must not know any one runtime.
package folders

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
)

// ProjectChain returns the folders from the project down to the launch folder.
func ProjectChain(m driver.Machine) []string { return ChainFrom(m, m.Project) }

// ChainFrom returns the folders from top down to the launch folder, or from
// the root of the file system if top is not above it.
func ChainFrom(m driver.Machine, top string) []string {
	var chain []string
	for dir := range files.Upward(m.Launch) {
		chain = append(chain, dir)
		if dir == top {
			break
		}
	}
	slices.Reverse(chain)
	return chain
}

// ChainBelowHome returns the folders from the git root down to the launch folder, without the home folder
// and those above it. A launch folder that is the home folder is kept if home folders are left out.
func ChainBelowHome(m driver.Machine) []string {
	home := m.Host.Home
	return slices.DeleteFunc(ChainFrom(m, m.View.GitRoot(m.Launch)), func(dir string) bool {
		return files.Within(home, m.Launch) && files.Within(dir, home) && (dir != m.Launch || m.Home() != "")
	})
}

// Above yields the folders above a file that could be its plugin: as far as
// its repository reaches, and never the home folder.
func Above(m driver.Machine, path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := range files.Upward(filepath.Dir(path)) {
			if dir == m.Host.Home || !yield(dir) || m.View.Exists(files.Child(dir, ".git")) {
				return
			}
		}
	}
}

// Outer returns the folder that Above yields after dir, or "" if there is none.
func Outer(m driver.Machine, dir string) string {
	parent := files.Parent(dir)
	if parent == dir || parent == m.Host.Home || m.View.Exists(files.Child(dir, ".git")) {
		return ""
	}
	return parent
}

// CacheHome returns the folder for caches by the XDG convention, or "" if it is left out.
func CacheHome(m driver.Machine) string {
	return cmp.Or(m.HomeFromEnv("XDG_CACHE_HOME"), m.Home(".cache"))
}

// Known is a folder with a name that runtimes know, such as .claude/skills.
type Known struct {
	Dir    string
	Base   string // the project, package or home folder that contains it
	Folder string // ".claude"
}

// KnownAt splits the path of a source folder into its parts.
func KnownAt(dir string) Known {
	parent := files.Parent(dir)
	return Known{dir, files.Parent(parent), filepath.Base(parent)}
}
