package files

import (
	"hash/maphash"
	"path/filepath"
	"slices"
	"sync"
)

// stillAt returns the real path and the kind of a regular or missing file. It
// is ok if all that the view knows of the way there holds in a fresh view too.
func (v *View) stillAt(now *View, path string) (at string, kind Kind, ok bool) {
	entry, at := now.Stat(path), now.Real(path)
	if entry.Kind != Regular && (entry.Kind != Missing || entry.Link) || v.Real(Parent(path)) != now.Real(Parent(path)) {
		return "", Missing, false
	}
	if before, known := v.reals.Known(path); known && before != at || !known && entry.Link {
		return "", Missing, false
	}
	for _, alias := range slices.Compact([]string{now.inRealFolder(path), at}) {
		for step := range Upward(alias) {
			if step != Parent(step) && !v.agrees(step, now.stat(step)) {
				return "", Missing, false
			}
		}
	}
	return at, entry.Kind, true
}

// hasAsked reports whether the view has looked for a path in a real folder.
func (v *View) hasAsked(path string) bool {
	return v.stats.Has(path) || v.listings.Has(Parent(path)) || v.WasWalked(Parent(path))
}

// agrees reports whether each answer that bears on a path in a real folder fits
// an entry. They were given at different times, so one cannot speak for the rest.
func (v *View) agrees(path string, entry Entry) bool {
	dir, name := Parent(path), filepath.Base(path)
	if known, ok := v.stats.Known(path); ok && known != entry {
		return false
	}
	if known, ok := v.listings.Known(dir); ok {
		if listed, _ := Find(known.entries, name); listed.Kind != entry.Kind || listed.Link != entry.Link {
			return false
		}
	}
	if implied, ok := Find(v.implied[dir], name); ok && entry.Kind != Missing && implied != entry {
		return false
	}
	if seen, ok := v.walked().Known(dir); ok && !seen.agrees(entry) {
		return false
	}
	if entry.Kind == Folder {
		return true
	}
	known, listed := v.listings.Known(path)
	return !v.inherited[path] && (entry.Kind == Missing || v.implied[path] == nil) && (!listed || known.err != nil)
}

// knownFolders returns the paths that must be folders for the view's answers to hold.
func (v *View) knownFolders() map[string]bool {
	folders := map[string]bool{}
	add := func(dir string) {
		for at := range Upward(dir) {
			if folders[at] {
				break
			}
			folders[at] = true
		}
	}
	for _, path := range v.contents.Keys() {
		add(Parent(path))
	}
	for _, path := range v.stats.Keys() {
		if entry, _ := v.stats.Known(path); entry.Kind != Missing || entry.Link {
			add(Parent(path))
		}
	}
	for _, dir := range v.listings.Keys() {
		if known, _ := v.listings.Known(dir); known.err == nil {
			add(dir)
		}
	}
	return folders
}

// glimpse is what walks saw in a folder whose listing is not kept, at eight bytes an entry.
type glimpse struct {
	mu       sync.Mutex
	seed     maphash.Seed
	marks    []uint64 // nil until a walk has recorded some
	unsteady bool     // two walks saw different entries
}

// kindBits is the number of low bits of a mark that are not from the name.
const kindBits = 3

func (g *glimpse) mark(e Entry) uint64 {
	mark := maphash.String(g.seed, e.Name)<<kindBits | uint64(e.Kind)<<1
	if e.Link {
		mark |= 1
	}
	return mark
}

func (g *glimpse) record(entries []Entry) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.marks != nil {
		g.unsteady = g.unsteady || !slices.EqualFunc(g.marks, entries, func(mark uint64, e Entry) bool { return mark == g.mark(e) })
		return
	}
	g.seed, g.marks = maphash.MakeSeed(), make([]uint64, len(entries))
	for i, e := range entries {
		g.marks[i] = g.mark(e)
	}
}

func (g *glimpse) agrees(entry Entry) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.marks == nil || g.unsteady {
		return !g.unsteady
	}
	want := g.mark(entry)
	if i := slices.IndexFunc(g.marks, func(mark uint64) bool { return mark>>kindBits == want>>kindBits }); i >= 0 {
		return g.marks[i] == want
	}
	return entry.Kind == Missing && !entry.Link
}
