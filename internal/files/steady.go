package files

import (
	"hash/maphash"
	"path/filepath"
	"slices"
)

// stillAt returns the real path and the kind of a regular or missing file. ok is true if everything that the view
// has cached about the path and its parent folders is also true in now, a fresh view.
func (v *View) stillAt(now *View, path string) (at string, kind Kind, ok bool) {
	entry, at := now.Stat(path), now.Real(path)
	isFileOrAbsent := entry.Kind == Regular || entry.Kind == Missing && !entry.Link
	if !isFileOrAbsent || v.Real(Parent(path)) != now.Real(Parent(path)) {
		return "", Missing, false
	}
	if link := v.tree.find(now.inRealFolder(path)); entry.Link && (!v.tree.knows(link, followed) || link.details().target != at) {
		return "", Missing, false
	}
	for _, alias := range slices.Compact([]string{now.inRealFolder(path), at}) {
		for step := range Upward(alias) {
			if step != Parent(step) && !v.agrees(step, now.placeOf(step).entry) {
				return "", Missing, false
			}
		}
	}
	return at, entry.Kind, true
}

// hasAsked reports whether the view has looked for a path in a real folder.
func (v *View) hasAsked(path string) bool { return v.hasLookedFor(path) || v.WasWalked(Parent(path)) }

// agrees reports whether every cached result about a path in a real folder matches an entry. The results were
// cached at different times, so each one must be checked.
func (v *View) agrees(path string, entry Entry) bool {
	dir, name := Parent(path), filepath.Base(path)
	n := v.tree.find(path)
	if v.tree.knows(n, statted) && n.entry() != entry {
		return false
	}
	if known, ok := v.knownListing(dir); ok {
		found, _ := Find(known.entries, name)
		if found.Kind != entry.Kind || found.Link != entry.Link {
			return false
		}
	}
	implied, isImplied := Find(v.implied[dir], name)
	if isImplied && entry.Kind != Missing && implied != entry {
		return false
	}
	if !v.walksAgree(v.tree.find(dir), entry) {
		return false
	}
	if entry.Kind == Folder {
		return true
	}
	wasListed := v.tree.knows(n, listed) && n.isComplete()
	return !n.has(required) && (entry.Kind == Missing || v.implied[path] == nil) && !wasListed
}

func (v *View) walksAgree(dir *node, entry Entry) bool {
	if !dir.has(walked) {
		return true
	}
	defer v.tree.lock(dir).Unlock()
	d := dir.rare.Load()
	return d == nil || d.digest.agrees(entry)
}

// dirDigest records what walks saw in a folder whose listing is not cached. It uses eight bytes for each entry.
// The lock of the folder's node guards it.
type dirDigest struct {
	hashes       []uint64 // nil until a walk has recorded some
	inconsistent bool     // two walks saw different entries
}

// kindBits is the number of low bits of an entry's hash that store its kind and link flag. The other bits come
// from its name.
const kindBits = 3

func entryHash(e Entry) uint64 {
	hash := maphash.String(hashSeed, e.Name)<<kindBits | uint64(e.Kind)<<1
	if e.Link {
		hash |= 1
	}
	return hash
}

func (g *dirDigest) record(entries []Entry) {
	if g.hashes != nil {
		g.inconsistent = g.inconsistent ||
			!slices.EqualFunc(g.hashes, entries, func(hash uint64, e Entry) bool { return hash == entryHash(e) })
		return
	}
	g.hashes = make([]uint64, len(entries))
	for i, e := range entries {
		g.hashes[i] = entryHash(e)
	}
}

func (g *dirDigest) agrees(entry Entry) bool {
	if g.hashes == nil || g.inconsistent {
		return !g.inconsistent
	}
	want := entryHash(entry)
	if i := slices.IndexFunc(g.hashes, func(hash uint64) bool { return hash>>kindBits == want>>kindBits }); i >= 0 {
		return g.hashes[i] == want
	}
	return entry.Kind == Missing && !entry.Link
}
