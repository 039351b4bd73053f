package files

import (
	"hash/maphash"
	"path/filepath"
	"slices"
	"sync"
)

// stillAt returns the real path and the kind of a regular or missing file. ok is true if everything that the view
// has cached about the path and its parent folders is also true in now, a fresh view.
func (v *View) stillAt(now *View, path string) (at string, kind Kind, ok bool) {
	entry, at := now.Stat(path), now.Real(path)
	isFileOrAbsent := entry.Kind == Regular || entry.Kind == Missing && !entry.Link
	if !isFileOrAbsent || v.Real(Parent(path)) != now.Real(Parent(path)) {
		return "", Missing, false
	}
	before, known := v.reals.Known(path)
	if known && before != at || !known && entry.Link {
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

// agrees reports whether every cached result about a path in a real folder matches an entry. The results were
// cached at different times, so each one must be checked.
func (v *View) agrees(path string, entry Entry) bool {
	dir, name := Parent(path), filepath.Base(path)
	stat, hasStat := v.stats.Known(path)
	if hasStat && stat != entry {
		return false
	}
	if known, ok := v.listings.Known(dir); ok {
		listed, _ := Find(known.entries, name)
		if listed.Kind != entry.Kind || listed.Link != entry.Link {
			return false
		}
	}
	implied, isImplied := Find(v.implied[dir], name)
	if isImplied && entry.Kind != Missing && implied != entry {
		return false
	}
	seen, ok := v.walked().Known(dir)
	if ok && !seen.agrees(entry) {
		return false
	}
	if entry.Kind == Folder {
		return true
	}
	known, listed := v.listings.Known(path)
	return !v.inherited[path] && (entry.Kind == Missing || v.implied[path] == nil) && (!listed || known.err != nil)
}

// knownFolders returns the paths that must be folders for the view's cached results to be valid.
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
		entry, _ := v.stats.Known(path)
		if entry.Kind != Missing || entry.Link {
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

// dirDigest records what walks saw in a folder whose listing is not cached. It uses eight bytes for each entry.
type dirDigest struct {
	mu           sync.Mutex
	seed         maphash.Seed
	hashes       []uint64 // nil until a walk has recorded some
	inconsistent bool     // two walks saw different entries
}

// kindBits is the number of low bits of an entry's hash that store its kind and link flag. The other bits come
// from its name.
const kindBits = 3

func (g *dirDigest) hash(e Entry) uint64 {
	hash := maphash.String(g.seed, e.Name)<<kindBits | uint64(e.Kind)<<1
	if e.Link {
		hash |= 1
	}
	return hash
}

func (g *dirDigest) record(entries []Entry) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.hashes != nil {
		g.inconsistent = g.inconsistent ||
			!slices.EqualFunc(g.hashes, entries, func(hash uint64, e Entry) bool { return hash == g.hash(e) })
		return
	}
	g.seed, g.hashes = maphash.MakeSeed(), make([]uint64, len(entries))
	for i, e := range entries {
		g.hashes[i] = g.hash(e)
	}
}

func (g *dirDigest) agrees(entry Entry) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.hashes == nil || g.inconsistent {
		return !g.inconsistent
	}
	want := g.hash(entry)
	if i := slices.IndexFunc(g.hashes, func(hash uint64) bool { return hash>>kindBits == want>>kindBits }); i >= 0 {
		return g.hashes[i] == want
	}
	return entry.Kind == Missing && !entry.Link
}
