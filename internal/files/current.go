package files

import (
	"slices"
	"sync/atomic"

	"skillsp/internal/parallel"
)

// IsCurrent reports whether the disk still agrees with everything that the view has seen. It lists each folder and
// reads each file again, which costs far less than computing everything from them again after Forget.
func (v *View) IsCurrent() bool {
	var seen []place
	var visit func(n *node, path string)
	visit = func(n *node, path string) {
		if n.has(statted|listed|walked|followed|read) || v.saved.files[path] != nil {
			seen = append(seen, place{path: path, node: n})
		}
		if n.has(statted) && n.entry().Kind == Missing {
			return // what is below it can appear only with it
		}
		for child := range n.children() {
			visit(child, Child(path, child.name))
		}
	}
	for root := range v.tree.top.children() {
		visit(root, root.name)
	}
	var outdated atomic.Bool
	parallel.Each(len(seen), func(i int) {
		if !outdated.Load() && !v.isCurrentAt(seen[i].path, seen[i].node) {
			outdated.Store(true)
		}
	})
	return !outdated.Load()
}

func (v *View) isCurrentAt(path string, n *node) bool {
	if n.has(statted) {
		if now, known := statIn(v.backend, path), n.entry(); now.Kind != known.Kind || now.Link != known.Link {
			return false
		}
	}
	if n.has(followed) {
		target, err := v.backend.follow(path)
		if err != nil {
			target = ""
		}
		if target != n.details().target {
			return false
		}
	}
	if n.has(listed|walked) && !v.hasSeen(n, listIn(v.backend, path)) {
		return false
	}
	version := v.lastReadAt(path, n)
	return version == nil || !version.isLost() && version.digest == digestOf(readAll(v.backend.open(path, MaxSize)))
}

// hasSeen reports whether the cached listing of a folder, and what walks have recorded of it, equal a listing.
func (v *View) hasSeen(n *node, now listing) bool {
	defer v.tree.lock(n).Unlock()
	if known := n.listing(); n.has(listed) && ((known.err == nil) != (now.err == nil) || !slices.Equal(known.entries, now.entries)) {
		return false
	}
	d := n.rare.Load()
	if d == nil || d.digest.hashes == nil {
		return true
	}
	same := func(hash uint64, e Entry) bool { return hash == entryHash(e) }
	return !d.digest.inconsistent && slices.EqualFunc(d.digest.hashes, now.entries, same)
}
