package files

import (
	"slices"

	"skillsp/internal/memo"
)

// Outdated reports whether a change at a real path affects a result that the view has cached for that path. If the
// path was created or deleted, results for its folder count too.
func (v *View) Outdated(path string, createdOrDeleted bool) bool {
	n := v.tree.find(path)
	if n.wasAsked(read | listed) {
		return true
	}
	return createdOrDeleted && (v.hasLookedFor(path) || n != nil && n.hasResultsBelow() || v.isRuledOut(path))
}

// hasLookedFor reports whether the view has asked for the entry of a path in a real folder, or for the folder's listing.
func (v *View) hasLookedFor(path string) bool {
	return v.tree.find(path).wasAsked(statted) || v.tree.find(Parent(path)).wasAsked(listed)
}

func (n *node) hasResultsBelow() bool {
	for child := range n.children() {
		if child.wasAsked(statted|listed|read) || child.hasResultsBelow() {
			return true
		}
	}
	return false
}

// isRuledOut reports whether the view takes a real path as missing, because a listing lacks a folder above it.
func (v *View) isRuledOut(path string) (ruledOut bool) {
	v.tree.descend(path, func(dir *node, name string) *node {
		child := dir.child(name)
		ruledOut = child == nil && dir.rulesOut(name)
		return child
	})
	return ruledOut
}

// HasListed reports whether the cached listing of a real folder contains an entry.
func (v *View) HasListed(dir string, entry Entry) bool {
	known, _ := v.knownListing(dir)
	found, _ := Find(known.entries, entry.Name)
	return found == entry
}

func (v *View) knownListing(dir string) (known listing, ok bool) {
	if n := v.tree.find(dir); v.tree.knows(n, listed) {
		return n.listing(), true
	}
	return listing{}, false
}

// Walked returns the real paths of the folders that walks have visited, in no order. The view does not cache the
// entries of most of them.
func (v *View) Walked() []string {
	return v.tree.folders(func(n *node) bool { return n.wasAsked(walked) })
}

// WasWalked reports whether a real path is one of Walked.
func (v *View) WasWalked(dir string) bool { return v.tree.find(dir).wasAsked(walked) }

// Progress is equal for two views only if they have consulted the same folders.
type Progress struct {
	layout  *memo.Cache
	answers int64
}

// Progress returns how far the view has looked.
func (v *View) Progress() Progress { return Progress{v.Layout, v.tree.answers.Load()} }

// Consulted returns the folders to watch: those in which a change would invalidate a result of this view. Some may
// not exist.
func (v *View) Consulted() []string {
	dirs := v.tree.folders((*node).isConsulted)
	slices.Sort(dirs)
	return dirs
}

func (n *node) isConsulted() bool {
	if n.wasAsked(listed) {
		return true
	}
	for child := range n.children() {
		if child.wasAsked(statted | read) {
			return true
		}
	}
	return false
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
	c := changes{at: map[string]bool{}, above: map[string]bool{}}
	now := viewOf(v.backend) // a link in the path may have a new target
	for _, path := range paths {
		for _, alias := range []string{v.inRealFolder(path), v.Real(path), now.inRealFolder(path), now.Real(path)} {
			c.at[alias] = true
			for at := range Upward(alias) {
				c.above[at] = true
			}
		}
	}
	next := *v
	if len(paths) == 0 {
		next.tree, next.saved = new(tree), new(revisions)
	}
	next.relayout(c)
	return &next
}
