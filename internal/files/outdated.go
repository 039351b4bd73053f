package files

import (
	"path/filepath"
	"slices"

	"skillsp/internal/memo"
)

// Outdated reports whether a change at a real path touches an answer that the
// view gave about it or, if the path came or went, about its folder.
func (v *View) Outdated(path string, comesOrGoes bool) bool {
	return v.contents.Has(path) || v.listings.Has(path) || comesOrGoes && (v.stats.Has(path) || v.listings.Has(filepath.Dir(path)))
}

// Progress is equal for two views only if they have consulted the same folders.
type Progress struct {
	layout  *memo.Shelf
	answers int
}

// Progress returns how far the view has looked.
func (v *View) Progress() Progress {
	return Progress{v.Layout, v.contents.Len() + v.stats.Len() + v.listings.Len()}
}

// Consulted returns the folders in which a change would outdate an answer
// that this view gave: the ones to watch. Some may not exist.
func (v *View) Consulted() []string {
	dirs := v.listings.Keys()
	for _, path := range append(v.stats.Keys(), v.contents.Keys()...) {
		dirs = append(dirs, Parent(path))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// Forget returns a view that looks again at paths that changed on the disk,
// and at all that lies below them. Given no path, it looks again at everything.
func (v *View) Forget(paths ...string) *View {
	changed, above := map[string]bool{}, map[string]bool{}
	disk := NewView() // a link on the way may lead elsewhere by now
	for _, path := range paths {
		for _, alias := range []string{v.inRealFolder(path), v.Real(path), disk.inRealFolder(path), disk.Real(path)} {
			changed[alias] = true
			for at := range Upward(alias) {
				above[at] = true // the folders above may be new too
			}
		}
	}
	stale := func(path string) bool {
		for at := range Upward(path) {
			if changed[at] {
				return true
			}
		}
		return above[path] || len(paths) == 0
	}
	// A link's entry says what its target is, and that may be what changed.
	next := *v
	next.contents = v.contents.Without(stale)
	next.stats = v.stats.Without(func(path string) bool {
		entry, _ := v.stats.Known(path)
		return entry.Link || stale(path)
	})
	next.listings = v.listings.Without(func(dir string) bool {
		known, _ := v.listings.Known(dir)
		return stale(dir) || slices.ContainsFunc(known.entries, func(e Entry) bool { return e.Link })
	})
	next.relayout()
	return &next
}
