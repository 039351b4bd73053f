package files

import (
	"path/filepath"
	"slices"

	"skillsp/internal/memo"
)

// Outdated reports whether a change at a real path affects a result that the view has cached for that path. If the
// path was created or deleted, results for its folder count too.
func (v *View) Outdated(path string, createdOrDeleted bool) bool {
	if v.contents.Has(path) || v.listings.Has(path) {
		return true
	}
	return createdOrDeleted && (v.stats.Has(path) || v.listings.Has(filepath.Dir(path)) || v.hasResultsBelow(path))
}

// HasListed reports whether the cached listing of a real folder contains an entry.
func (v *View) HasListed(dir string, entry Entry) bool {
	known, _ := v.listings.Known(dir)
	listed, _ := Find(known.entries, entry.Name)
	return listed == entry
}

type (
	parentsKey struct{}
	walkedKey  struct{}
)

// hasResultsBelow reports whether the view inherited a cached result for a path below a folder. For a result that
// the view computed itself, it has already looked at each parent folder.
func (v *View) hasResultsBelow(dir string) bool {
	return memo.Of(v.Layout, parentsKey{}, func() map[string]bool {
		parents := map[string]bool{}
		for _, consulted := range v.Consulted() {
			for at := range Upward(consulted) {
				if parents[at] {
					break
				}
				parents[at] = true
			}
		}
		return parents
	})[dir]
}

func (v *View) walked() *memo.Table[string, *dirDigest] {
	return memo.Of(v.Layout, walkedKey{}, func() *memo.Table[string, *dirDigest] { return new(memo.Table[string, *dirDigest]) })
}

// Walked returns the real paths of the folders that walks have visited, in no order. The view does not cache the
// entries of most of them.
func (v *View) Walked() []string { return v.walked().Keys() }

// WasWalked reports whether a real path is one of Walked.
func (v *View) WasWalked(dir string) bool { return v.walked().Has(dir) }

// Progress is equal for two views only if they have consulted the same folders.
type Progress struct {
	layout  *memo.Cache
	answers int
}

// Progress returns how far the view has looked.
func (v *View) Progress() Progress {
	// A file is read only after its folder was consulted.
	return Progress{v.Layout, v.stats.Len() + v.listings.Len() + v.walked().Len()}
}

// Consulted returns the folders to watch: those in which a change would invalidate a result of this view. Some may
// not exist.
func (v *View) Consulted() []string {
	dirs := v.listings.Keys()
	for _, path := range append(v.stats.Keys(), v.contents.Keys()...) {
		dirs = append(dirs, Parent(path))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// Forget returns a view that reads the given paths, and everything below them, from the disk again. With no paths,
// it reads everything again. If only the content of files has changed, the new view has the same Layout.
func (v *View) Forget(paths ...string) *View {
	if next, ok := v.reread(paths); ok {
		return next
	}
	return v.forgetNames(paths)
}

func (v *View) forgetNames(paths []string) *View {
	changed, above := map[string]bool{}, map[string]bool{}
	now := viewOf(v.backend) // a link in the path may have a new target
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
