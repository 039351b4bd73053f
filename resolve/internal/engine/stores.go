package engine

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
)

// This file distinguishes the plugins that a program has downloaded from those that an
// author is writing. Only the latter are judged as if they were installed.

// leadsToUse reports whether a folder contains a copy that is in use.
func leadsToUse(store *driver.Store, dir string) bool {
	return slices.ContainsFunc(store.InUse, func(used string) bool { return files.Within(dir, used) })
}

// isUnused reports whether a folder is the top folder of some copies that nothing loads. It is false for
// the folders below that one, so that a walk can start there.
func isUnused(store *driver.Store, dir string) bool {
	if slices.ContainsFunc(store.InUse, func(used string) bool { return files.Within(used, dir) }) {
		return false
	}
	return !leadsToUse(store, dir) && (dir == store.Dir || leadsToUse(store, files.Parent(dir)))
}

// storeOf returns the store that contains a path, with its runtime. A repository in a store counts as the
// user's own if it is the current project.
func (s *Site) storeOf(path string) (*driver.Store, *Runtime) {
	for _, r := range s.runtimes {
		for _, store := range s.setup(r).Stores {
			if files.Within(store.Dir, path) && !s.isRepositoryIn(store) {
				return store, r
			}
		}
	}
	return nil, nil
}

func (s *Site) isRepositoryIn(store *driver.Store) bool {
	return files.Within(store.Dir, s.Project) && s.View.Exists(files.Child(s.Project, ".git"))
}

// isKeptByAnother reports whether a file is another runtime's copy, which r never sees.
func (s *Site) isKeptByAnother(r *Runtime, path string) bool {
	_, keeper := s.storeOf(path)
	return keeper != nil && !r.IsVersionOf(keeper)
}

// isDownloaded reports whether a file is a program's copy that a search from the launch folder has found:
// one in a store, or in any other hidden folder of the home folder.
func (s *Site) isDownloaded(path string) bool {
	if store, _ := s.storeOf(path); store != nil {
		return true
	}
	rel, below := files.Below(s.machine.Host.Home, path)
	return below && strings.HasPrefix(rel, ".") && files.Within(s.Launch, s.machine.Host.Home)
}
