package files

import (
	"path/filepath"
	"slices"

	"skillsp/internal/memo"
)

// Outdated reports whether a change at a real path touches an answer that the
// view gave about it or, if the path came or went, about its folder.
func (v *View) Outdated(path string, comesOrGoes bool) bool {
	return v.contents.Has(path) || v.listings.Has(path) || comesOrGoes && (v.stats.Has(path) || v.listings.Has(filepath.Dir(path)) || v.holdsAnswers(path))
}

// HasListed reports whether the view remembers a real folder with an entry in it.
func (v *View) HasListed(dir string, entry Entry) bool {
	known, _ := v.listings.Known(dir)
	listed, _ := Find(known.entries, entry.Name)
	return listed == entry
}

type (
	holdersKey struct{}
	walkedKey  struct{}
)

// holdsAnswers reports whether the view took over an answer from below a
// folder. For one that it gave itself, it has asked about each folder on the way.
func (v *View) holdsAnswers(dir string) bool {
	return memo.Of(v.Layout, holdersKey{}, func() map[string]bool {
		holders := map[string]bool{}
		for _, consulted := range v.Consulted() {
			for at := range Upward(consulted) {
				if holders[at] {
					break
				}
				holders[at] = true
			}
		}
		return holders
	})[dir]
}

func (v *View) walked() *memo.Table[string, *glimpse] {
	return memo.Of(v.Layout, walkedKey{}, func() *memo.Table[string, *glimpse] { return new(memo.Table[string, *glimpse]) })
}

// Walked returns the real paths of the folders that walks went through, in no
// order. The view does not remember what most of them held.
func (v *View) Walked() []string { return v.walked().Keys() }

// WasWalked reports whether a real path is one of Walked.
func (v *View) WasWalked(dir string) bool { return v.walked().Has(dir) }

// Progress is equal for two views only if they have consulted the same folders.
type Progress struct {
	layout  *memo.Shelf
	answers int
}

// Progress returns how far the view has looked.
func (v *View) Progress() Progress {
	// A file is read only after its folder was consulted.
	return Progress{v.Layout, v.stats.Len() + v.listings.Len() + v.walked().Len()}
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
// If only the content of files has changed, it has the same Layout.
func (v *View) Forget(paths ...string) *View {
	if next, ok := v.reread(paths); ok {
		return next
	}
	return v.forgetNames(paths)
}

func (v *View) forgetNames(paths []string) *View {
	changed, above := map[string]bool{}, map[string]bool{}
	now := viewOf(v.backend) // a link on the way may lead elsewhere by now
	for _, path := range paths {
		for _, alias := range []string{v.inRealFolder(path), v.Real(path), now.inRealFolder(path), now.Real(path)} {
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
	next.contents = v.contents.Without(func(path string) bool { return v.saved.files[path] != nil || stale(path) })
	for path, file := range v.saved.files {
		if !stale(path) {
			next.contents.Put(path, file)
		}
	}
	next.saved, next.dangling = new(revisions), new(memo.Table[string, bool])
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
