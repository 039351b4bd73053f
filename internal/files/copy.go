package files

import "slices"

// changes are real paths at which the disk has changed.
type changes struct {
	at    map[string]bool
	above map[string]bool // those paths and the folders above them, which may be new too
}

// affect reports whether results for a real path are stale.
func (c changes) affect(path string) bool {
	for at := range Upward(path) {
		if c.at[at] {
			return true
		}
	}
	return c.above[path]
}

// without returns a tree with the results that outlast some changes. It has nothing about walks, and nothing about
// links, because a link's entry says what its target is, and that may be what changed.
func (t *tree) without(c changes) *tree {
	next := new(tree)
	for root := range t.top.children() {
		if copied := (&node{name: root.name}); next.copyNode(copied, root, root.name, c) {
			next.top.addUnlisted(copied)
		}
	}
	return next
}

// copyNode copies the valid results at and below a node, and reports whether there are any. The path is "" if no
// change is at or below the node.
func (t *tree) copyNode(to, from *node, path string, c changes) (hasResults bool) {
	if c.at[path] {
		return false
	}
	if !c.above[path] {
		path = ""
		t.copyFacts(to, from)
	}
	hasResults = to.has(statted | listed | read)
	for old := range from.children() {
		if !old.has(statted|listed|read) && old.rare.Load() == nil {
			continue
		}
		childPath := ""
		if path != "" {
			childPath = Child(path, old.name)
		}
		copied := to.listedChild(old.name)
		isListed := copied != nil && old == from.listedChild(old.name)
		if !isListed {
			copied = &node{name: old.name}
		}
		if !t.copyNode(copied, old, childPath, c) {
			continue
		}
		hasResults = true
		if !isListed {
			to.addUnlisted(copied)
		}
		if copied.has(read|required) || copied.entry().Kind != Missing {
			to.set(required)
		}
	}
	return hasResults
}

func (t *tree) copyFacts(to, from *node) {
	if from.has(statted) && !from.has(isLinkBit) {
		to.setEntry(from.entry())
		to.set(statted)
	}
	if from.has(read) {
		to.setVersion(from.version.Load())
	}
	if !from.has(listed) {
		return
	}
	if found := from.listing(); !slices.ContainsFunc(found.entries, func(e Entry) bool { return e.Link }) {
		t.setListing(to, found)
		if found.err == nil {
			to.set(required)
		}
	}
}

func (n *node) setVersion(version *Version) {
	n.version.Store(version)
	n.set(read)
}
