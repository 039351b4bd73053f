package resolve

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
)

// place is a folder with a name that runtimes know, such as .claude/skills.
type place struct {
	dir    string
	base   string // the project, package or home folder that holds it
	folder string // ".claude"
}

func placeAt(dir string) place {
	parent := files.Parent(dir)
	return place{dir, files.Parent(parent), filepath.Base(parent)}
}

// readers returns the runtimes that scan a project folder named as dir is.
func readers(dir string) []*Runtime {
	folder := filepath.Base(files.Parent(dir))
	if folder[0] != '.' {
		return nil
	}
	var found []*Runtime
	for _, r := range runtimes {
		if slices.Contains(r.reads, folder+"/"+filepath.Base(dir)) {
			found = append(found, r)
		}
	}
	return found
}

// placeOf returns the innermost known folder above path.
func placeOf(path string) (place, bool) {
	for dir := range files.Upward(files.Parent(path)) {
		if readers(dir) != nil {
			return placeAt(dir), true
		}
	}
	return place{}, false
}

// packagePlace returns the runtime's own source that holds path, in a folder
// below the launch folder.
func (s *setup) packagePlace(path string) (place, bool) {
	for dir := range files.Upward(files.Parent(path)) {
		if at := placeAt(dir); at.folder+"/"+filepath.Base(dir) == s.runtime.reads[0] {
			return at, at.base != s.Launch && files.Within(s.Launch, at.base)
		}
	}
	return place{}, false
}

// strayOf returns a runtime's own folder in which a skill lies at most one
// folder down. Deeper ones belong to caches and work trees.
func strayOf(path string) (place, bool) {
	dir := files.Parent(path)
	for range 3 {
		if r := folderOwner(filepath.Base(dir)); r != nil && slices.Contains(r.markers, r.folder) {
			return place{dir, files.Parent(dir), r.folder}, true
		}
		dir = files.Parent(dir)
	}
	return place{}, false
}

func folderOwner(name string) *Runtime {
	if i := slices.IndexFunc(runtimes, func(r *Runtime) bool { return r.folder == name }); i >= 0 {
		return runtimes[i]
	}
	return nil
}

// readsPlace reports whether a runtime that is launched at a place's base
// scans it. Home folders have names of their own, which the set-up knows.
func (s *Site) readsPlace(r *Runtime, at place) bool {
	return slices.Contains(readers(at.dir), r) && at.base != s.home()
}

// owner returns the runtime that the place of a file names, or nil.
func (s *Site) owner(path string) *Runtime {
	if at, ok := placeOf(path); ok {
		return folderOwner(at.folder)
	}
	if r := s.sourceOwner(path); r != nil {
		return r
	}
	for _, r := range runtimes {
		if claims := s.setup(r).claims; claims != nil && claims(path) {
			return r
		}
	}
	if at, ok := strayOf(path); ok {
		return folderOwner(at.folder)
	}
	return s.catalogOwner(path)
}

// sourceOwner returns the first runtime that has path in one of its sources.
func (s *Site) sourceOwner(path string) *Runtime {
	for _, r := range runtimes {
		if s.setup(r).sourceOf(path) != nil {
			return r
		}
	}
	return nil
}

func (s *Site) isSourceFolder(dir string) bool {
	return readers(dir) != nil || slices.ContainsFunc(runtimes, func(r *Runtime) bool {
		return slices.ContainsFunc(s.setup(r).sources, func(src *source) bool { return src.dir == dir && !src.shape.commands })
	})
}

// Way tells a walk to enter a runtime's own folder and its sources, even if
// git ignores them.
func (s *Site) Way(dir string) files.Way {
	switch {
	case s.isSourceFolder(dir):
		return files.Through
	case folderOwner(filepath.Base(dir)) != nil:
		return files.Always
	default:
		return files.Usual
	}
}

// Reaches reports whether a runtime that is launched here reads a file.
func (s *Site) Reaches(path string) bool {
	return s.sourceOwner(path) != nil || slices.ContainsFunc(runtimes, func(r *Runtime) bool { return slices.Contains(s.setup(r).settingsPaths, path) })
}

// Sources returns the folders that a runtime scans here and that exist.
func (s *Site) Sources(r *Runtime) []string {
	var dirs []string
	for _, src := range s.setup(r).sources {
		if src.remote == nil && !src.shape.commands && s.View.IsFolder(src.dir) {
			dirs = append(dirs, src.dir)
		}
	}
	return dirs
}

// LaunchFor returns the launch folder that suits a path which belongs to no
// known project: never a skill's own folder, or a runtime's.
func LaunchFor(view *files.View, path string) string {
	if at, ok := placeOf(files.Child(path, "_")); ok {
		return at.base
	}
	dir := path
	if !view.IsFolder(dir) {
		dir = files.Parent(dir)
	}
	entries, _ := view.List(dir)
	isSkill := slices.ContainsFunc(entries, func(e files.Entry) bool { return isMain(e.Name) })
	if isSkill || folderOwner(filepath.Base(dir)) != nil {
		return files.Parent(dir)
	}
	return dir
}
