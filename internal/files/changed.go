package files

import (
	"iter"
	"maps"
	"path/filepath"
	"slices"
)

// revisions are the files that changed on the disk after a view of the Layout
// had read them, by real path. Views share them until the next save.
type revisions struct{ files map[string]*Version }

// Changed returns the sorted real paths for which Read may return a different text in the other view, which may be
// older or newer. Every other path gives the identical Version in both views. ok is false if their Layouts differ.
func (v *View) Changed(other *View) (realPaths []string, ok bool) {
	if v.Layout != other.Layout {
		return nil, false
	}
	overlays := []iter.Seq[string]{maps.Keys(v.buffers), maps.Keys(other.buffers)}
	if v.saved != other.saved {
		overlays = append(overlays, maps.Keys(v.saved.files), maps.Keys(other.saved.files))
	}
	for _, overlay := range overlays {
		for path := range overlay {
			if v.cached(path) != other.cached(path) {
				realPaths = append(realPaths, path)
			}
		}
	}
	slices.Sort(realPaths)
	return slices.Compact(realPaths), true
}

// cached returns the version that Read gives for a real path, or nil if the file has not been read yet.
func (v *View) cached(path string) *Version { return v.cachedAt(path, v.tree.find(path)) }

// cachedAt is like cached, for a path whose node, or nil, is at hand.
func (v *View) cachedAt(path string, n *node) *Version {
	if buffer := v.buffers[path]; buffer != nil {
		return buffer.Version()
	}
	return v.lastReadAt(path, n)
}

// lastRead returns the version of a real path that the view last read from the disk, or nil.
func (v *View) lastRead(path string) *Version { return v.lastReadAt(path, v.tree.find(path)) }

func (v *View) lastReadAt(path string, n *node) *Version {
	if version := v.saved.files[path]; version != nil {
		return version
	}
	if v.tree.knows(n, read) {
		return n.version.Load()
	}
	return nil
}

// reread returns a view with the same Layout that has read the paths again. ok is false if more than the content
// of files may have changed. A path that was missing and is still missing, such as the temporary file of a save,
// does not count as a change.
func (v *View) reread(paths []string) (_ *View, ok bool) {
	now, stale := viewOf(v.backend), []string{}
	for _, path := range paths {
		// The view never looked for this path, but a link that it saw may have pointed to it.
		if !v.hasAsked(Child(v.Real(Parent(path)), filepath.Base(path))) {
			return nil, false
		}
		at, _, ok := v.stillAt(now, path)
		if !ok {
			return nil, false
		}
		if v.tree.find(at).wasAsked(read) {
			stale = append(stale, at)
		}
	}
	if len(paths) == 0 || slices.ContainsFunc(v.dangling.Keys(), now.Exists) {
		return nil, false
	}
	next := *v
	if len(stale) > 0 {
		next.saved = &revisions{make(map[string]*Version, len(v.saved.files)+len(stale))}
		maps.Copy(next.saved.files, v.saved.files)
	}
	for _, path := range stale {
		next.saved.files[path] = reuse(v.readNow(path), v.cached(path), v.lastRead(path)).Version()
	}
	return &next, true
}
