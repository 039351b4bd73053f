package files

import (
	"maps"
	"path/filepath"
	"slices"
)

// revisions are the files that changed on the disk after a view of the Layout
// had read them, by real path. Views share them until the next save.
type revisions struct{ files map[string]*File }

// Changed returns, sorted, the real paths whose Read may give another File in
// the other view, be it older or newer. Any other path gives the identical
// File in both. It is not ok if their Layouts differ.
func (v *View) Changed(other *View) (realPaths []string, ok bool) {
	if v.Layout != other.Layout {
		return nil, false
	}
	overlays := []map[string]*File{v.buffers, other.buffers}
	if v.saved != other.saved {
		overlays = append(overlays, v.saved.files, other.saved.files)
	}
	for _, overlay := range overlays {
		for path := range overlay {
			if v.held(path) != other.held(path) {
				realPaths = append(realPaths, path)
			}
		}
	}
	slices.Sort(realPaths)
	return slices.Compact(realPaths), true
}

// held returns what Read gives for a real path, or nil if that has yet to be read.
func (v *View) held(path string) *File {
	if buffer := v.buffers[path]; buffer != nil {
		return buffer
	}
	return v.lastRead(path)
}

// lastRead returns the version on the disk that the view knows of a real path, or nil.
func (v *View) lastRead(path string) *File {
	if file := v.saved.files[path]; file != nil {
		return file
	}
	file, _ := v.contents.Known(path)
	return file
}

// reuse prefers a known version with the same text, for what was derived from it.
func reuse(file *File, known ...*File) *File {
	for _, old := range known {
		if old != nil && old.Err == nil && file.Err == nil && old.Text == file.Text {
			return old
		}
	}
	return file
}

// reread returns a view of the same Layout that has read the paths again. It is
// not ok if more than content may have changed. A path that is as missing as it
// was, such as the temporary file of a save, is no change.
func (v *View) reread(paths []string) (_ *View, ok bool) {
	now, stale := viewOf(v.backend), []string{}
	for _, path := range paths {
		// What the view never asked about, a link that it saw may have led to.
		if !v.hasAsked(Child(v.Real(Parent(path)), filepath.Base(path))) {
			return nil, false
		}
		at, _, ok := v.stillAt(now, path)
		if !ok {
			return nil, false
		}
		if v.contents.Has(at) {
			stale = append(stale, at)
		}
	}
	if len(paths) == 0 || slices.ContainsFunc(v.dangling.Keys(), now.Exists) {
		return nil, false
	}
	next := *v
	if len(stale) > 0 {
		next.saved = &revisions{make(map[string]*File, len(v.saved.files)+len(stale))}
		maps.Copy(next.saved.files, v.saved.files)
	}
	for _, path := range stale {
		next.saved.files[path] = reuse(v.readNow(path), v.buffers[path], v.lastRead(path))
	}
	return &next, true
}
