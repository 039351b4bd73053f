package engine

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver/folders"
)

// reads reports whether a runtime scans a project folder with the same name as dir, such as .claude/skills.
func (r *Runtime) reads(dir string) bool {
	folder, name := filepath.Base(files.Parent(dir)), filepath.Base(dir)
	return folder[0] == '.' && slices.Contains(r.model.Reads, folder+"/"+name)
}

// isKnownFolder reports whether any runtime reads a folder with the same name as dir.
func (all Runtimes) isKnownFolder(dir string) bool {
	isHidden := filepath.Base(files.Parent(dir))[0] == '.'
	return isHidden && slices.ContainsFunc(all, func(r *Runtime) bool { return r.reads(dir) })
}

// placeOf returns the innermost known folder above path.
func (all Runtimes) placeOf(path string) (folders.Known, bool) {
	for dir := range files.Upward(files.Parent(path)) {
		if all.isKnownFolder(dir) {
			return folders.KnownAt(dir), true
		}
	}
	return folders.Known{}, false
}

// misplacedIn returns the runtime's own folder, such as .claude, that contains a skill at most one folder
// down. Deeper skills belong to caches and work trees.
func (all Runtimes) misplacedIn(path string) (folders.Known, bool) {
	dir := files.Parent(path)
	for range 3 {
		if r := all.folderOwner(filepath.Base(dir)); r != nil && slices.Contains(r.model.Markers, r.model.Folder) {
			return folders.Known{Dir: dir, Base: files.Parent(dir), Folder: r.model.Folder}, true
		}
		dir = files.Parent(dir)
	}
	return folders.Known{}, false
}

func (all Runtimes) folderOwner(name string) *Runtime {
	if i := slices.IndexFunc(all, func(r *Runtime) bool { return r.model.Folder == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// LaunchFor returns the launch folder that suits a path which belongs to no
// known project: never a skill's own folder, or a runtime's.
func (all Runtimes) LaunchFor(view *files.View, path string) string {
	if at, ok := all.placeOf(files.Child(path, "_")); ok {
		return at.Base
	}
	dir := path
	if !view.IsFolder(dir) {
		dir = files.Parent(dir)
	}
	entries, _ := view.List(dir)
	isSkill := slices.ContainsFunc(entries, func(e files.Entry) bool { return isMain(e.Name) })
	if isSkill || all.folderOwner(filepath.Base(dir)) != nil {
		return files.Parent(dir)
	}
	return dir
}
