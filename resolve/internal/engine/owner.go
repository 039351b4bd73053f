package engine

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver/folders"
)

// readsPlace reports whether a runtime scans a known folder when it is launched in that folder's base. It
// is false in the home folder, where the folders have other names, which the setup knows.
func (s *Site) readsPlace(r *Runtime, at folders.Known) bool {
	return r.reads(at.Dir) && at.Base != s.machine.Home()
}

// owner returns the runtime in whose folder, plugin or catalog a file is, or nil.
func (s *Site) owner(path string) *Runtime { return s.owners.Get(path, s.findOwner) }

func (s *Site) findOwner(path string) *Runtime {
	if at, ok := s.runtimes.placeOf(path); ok {
		return s.runtimes.folderOwner(at.Folder)
	}
	if r := s.sourceOwner(path); r != nil {
		return r
	}
	if _, keeper := s.storeOf(path); keeper != nil {
		return keeper
	}
	if i := slices.IndexFunc(s.runtimes, func(r *Runtime) bool { return s.claims(r, path) }); i >= 0 {
		return s.runtimes[i]
	}
	if at, ok := s.runtimes.misplacedIn(path); ok {
		return s.runtimes.folderOwner(at.Folder)
	}
	return s.catalogOwner(path)
}

// claims reports whether a file is in a plugin that is meant for a runtime.
func (s *Site) claims(r *Runtime, path string) bool {
	claims := s.setup(r).Claims
	return claims != nil && !s.isKeptByAnother(r, path) && claims(path)
}

// Owned reports whether a file is in some runtime's folder, plugin or catalog.
func (s *Site) Owned(path string) bool { return s.owner(path) != nil }

// sourceOwner returns a runtime that has path in one of its sources: the one
// in whose own folder that source is, else the first.
func (s *Site) sourceOwner(path string) (first *Runtime) {
	for _, r := range s.runtimes {
		src := s.setup(r).sourceOf(path)
		switch {
		case src == nil || src.Unowned:
		case folders.KnownAt(src.Dir).Folder == r.model.Folder:
			return r
		case first == nil:
			first = r
		}
	}
	return first
}

func (s *Site) isSourceFolder(dir string) bool {
	return s.runtimes.isKnownFolder(dir) || s.sourceFolders()[dir]
}

// sourceFolders returns the folders in which some runtime looks for skills. A walk asks for each folder and Markdown file.
func (s *Site) sourceFolders() map[string]bool {
	return s.world.kept.folders.Get(s.Launch, func(string) map[string]bool {
		folders := map[string]bool{}
		for _, r := range s.runtimes {
			for _, src := range s.setup(r).Sources {
				folders[src.Dir] = folders[src.Dir] || !src.Shape.Commands && !src.Unowned
			}
		}
		return folders
	})
}

// WalkRule tells a walk to enter a runtime's own folder and its sources, even if git ignores them, and to skip
// the copies that no runtime loads.
func (s *Site) WalkRule(dir string) files.Way {
	store, _ := s.storeOf(dir)
	switch {
	case s.isSourceFolder(dir):
		return files.Through
	case store != nil && isUnused(store, dir):
		return files.Never
	case s.runtimes.folderOwner(filepath.Base(dir)) != nil:
		return files.Always
	default:
		return files.Usual
	}
}

// Reaches reports whether a runtime that is launched here reads a file.
func (s *Site) Reaches(path string) bool {
	readsAsSettings := func(r *Runtime) bool { return slices.Contains(s.setup(r).SettingsPaths, path) }
	return s.sourceOwner(path) != nil || slices.ContainsFunc(s.runtimes, readsAsSettings)
}

// OfferedFrom returns the folders of the marketplaces that list the plugin which contains a file.
func (s *Site) OfferedFrom(path string) (dirs []string) {
	for _, r := range s.runtimes {
		if offeredFrom := s.setup(r).OfferedFrom; offeredFrom != nil {
			dirs = append(dirs, offeredFrom(path))
		}
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return dir == "" })
}

// Sources returns the folders that a runtime scans here and that exist.
func (s *Site) Sources(r *Runtime) []string {
	var dirs []string
	for _, src := range s.setup(r).Sources {
		if src.Remote == nil && !src.Shape.Commands && s.View.IsFolder(src.Dir) {
			dirs = append(dirs, src.Dir)
		}
	}
	return dirs
}

// UninstalledPluginSkills returns the given files that a runtime treats as skills of a plugin which is in the project,
// but is not installed from there.
func (s *Site) UninstalledPluginSkills(r *Runtime, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, placed := s.runtimes.placeOf(path)
		if placed || s.setup(r).sourceOf(path) != nil || s.isDownloaded(path) {
			return true
		}
		src := s.listedVerdict(r, path).draft.Source
		return src == nil || src.Plugin == ""
	})
}
