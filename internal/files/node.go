package files

import (
	"hash/maphash"
	"iter"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// tree has what the views of one Layout have learned from the backend, by real path, so that one event reaches
// every alias. It only grows, and reading it takes no lock.
type tree struct {
	top     node         // its children are the roots of the volumes
	answers atomic.Int64 // the stats, listings and walks that were asked for

	growing  sync.Mutex     // held briefly to add children
	learning [64]sync.Mutex // held while the backend is asked; a lock in each node would take too much memory
}

// node is one path. There is one for each entry of each cached listing, so it is kept to 48 bytes.
type node struct {
	name    string
	state   atomic.Uint32 // facts, and the kind of the entry
	count   uint32        // with first, the entries of its listing; a slice would take another 16 bytes
	first   *node
	version atomic.Pointer[Version]
	rare    atomic.Pointer[details]
}

// details is what most nodes do not need.
type details struct {
	// unlisted is a hash table of the children that were asked for before the listing, or are not in it.
	// Such a child has all the facts about its name, except the entry in the listing.
	unlisted atomic.Pointer[[]atomic.Pointer[node]]
	used     int
	listing  listing // only if it is long or has an error
	target   string  // the real path of a link, or "" if it leads nowhere
	digest   dirDigest
}

// fact is a set of things that are known about a node.
type fact uint32

const (
	statted  fact = 1 << iota // its entry is from the backend, not from its folder's listing
	listed                    // its listing is cached
	read                      // its version is cached
	followed                  // its target is cached
	walked                    // a walk has entered it
	required                  // results from an earlier Layout are only valid if it is a folder
	isLinkBit
)

// The state has the facts, then those that were asked for and may still be on their way, then the Kind.
const (
	askedShift = 8
	kindShift  = 16
)

func (n *node) has(f fact) bool      { return n != nil && fact(n.state.Load())&f != 0 }
func (n *node) wasAsked(f fact) bool { return n.has(f << askedShift) }
func (n *node) set(f fact)           { n.state.Or(uint32(f | f<<askedShift)) }

func (n *node) entry() Entry {
	return Entry{Name: n.name, Kind: Kind(n.state.Load() >> kindShift), Link: n.has(isLinkBit)}
}

func (n *node) setEntry(e Entry) {
	n.state.Or(uint32(e.Kind) << kindShift)
	if e.Link {
		n.set(isLinkBit)
	}
}

func (n *node) details() *details {
	if n.rare.Load() == nil {
		n.rare.CompareAndSwap(nil, new(details))
	}
	return n.rare.Load()
}

func (t *tree) lock(n *node) *sync.Mutex {
	mu := &t.learning[maphash.Comparable(hashSeed, n)%uint64(len(t.learning))]
	mu.Lock()
	return mu
}

// ask records that a fact is wanted. That comes before the backend is asked, so that no event in between is ignored.
func (t *tree) ask(n *node, f fact) {
	before := fact(n.state.Or(uint32(f << askedShift)))
	// A file is read only after its folder was consulted.
	if before&(f<<askedShift) == 0 && f&(statted|listed|walked) != 0 {
		t.answers.Add(1)
	}
}

// once calls learn unless the fact is known. learn must not use this tree's once or knows.
func (t *tree) once(n *node, f fact, learn func()) {
	if n.has(f) {
		return
	}
	defer t.lock(n).Unlock()
	if !n.has(f) {
		t.ask(n, f)
		learn()
		n.set(f)
	}
}

// knows reports whether a fact is known. It waits for one that is on its way.
func (t *tree) knows(n *node, f fact) bool {
	if !n.has(f) && n.wasAsked(f) {
		defer t.lock(n).Unlock()
	}
	return n.has(f)
}

// maxRebuilt is the longest listing whose entries are put together from the nodes each time that they are asked for.
const maxRebuilt = 16

func (t *tree) setListing(n *node, found listing) {
	if found.err != nil || len(found.entries) > maxRebuilt {
		n.details().listing = found
	}
	if found.err == nil && len(found.entries) > 0 {
		children := make([]node, len(found.entries))
		for i, e := range found.entries {
			children[i].name = e.Name
			children[i].setEntry(e)
		}
		n.first, n.count = &children[0], uint32(len(children))
	}
	t.growing.Lock()
	defer t.growing.Unlock()
	n.set(listed)
}

// listing returns the cached listing, which is empty if there is none.
func (n *node) listing() listing {
	if !n.has(listed) {
		return listing{}
	}
	if d := n.rare.Load(); d != nil && (d.listing.err != nil || d.listing.entries != nil) {
		return d.listing
	}
	children := n.listedChildren()
	entries := make([]Entry, len(children))
	for i := range children {
		entries[i] = children[i].entry()
	}
	return listing{entries: entries}
}

// isComplete reports whether a listing without an error is cached.
func (n *node) isComplete() bool {
	if !n.has(listed) {
		return false
	}
	d := n.rare.Load()
	return d == nil || d.listing.err == nil
}

func (n *node) listedChildren() []node {
	if !n.has(listed) {
		return nil
	}
	return unsafe.Slice(n.first, n.count)
}

func (n *node) listedChild(name string) *node {
	// slices.BinarySearchFunc would copy each node, with its atomic fields.
	for rest := n.listedChildren(); len(rest) > 0; {
		middle := len(rest) / 2
		switch strings.Compare(name, rest[middle].name) {
		case 0:
			return &rest[middle]
		case -1:
			rest = rest[:middle]
		default:
			rest = rest[middle+1:]
		}
	}
	return nil
}

func (n *node) unlistedSlots() []atomic.Pointer[node] {
	if d := n.rare.Load(); d != nil {
		if slots := d.unlisted.Load(); slots != nil {
			return *slots
		}
	}
	return nil
}

func (n *node) unlistedChild(name string) *node {
	if slots := n.unlistedSlots(); slots != nil {
		_, found := slotFor(slots, name)
		return found
	}
	return nil
}

// slotFor returns the slot with a name and its node, or else the free slot for the name. The number of slots is
// a power of two.
func slotFor(slots []atomic.Pointer[node], name string) (*atomic.Pointer[node], *node) {
	for i := maphash.String(hashSeed, name); ; i++ {
		slot := &slots[i&uint64(len(slots)-1)]
		if n := slot.Load(); n == nil || n.name == name {
			return slot, n
		}
	}
}

// addUnlisted must not be called by two goroutines at once.
func (n *node) addUnlisted(child *node) {
	d, slots := n.details(), n.unlistedSlots()
	d.used++
	if 2*d.used > len(slots) {
		larger := make([]atomic.Pointer[node], max(2, 2*len(slots)))
		for i := range slots {
			if old := slots[i].Load(); old != nil {
				slot, _ := slotFor(larger, old.name)
				slot.Store(old)
			}
		}
		slots = larger
		d.unlisted.Store(&larger)
	}
	slot, _ := slotFor(slots, child.name)
	slot.Store(child)
}

// child returns the node for a name in a folder, or nil.
func (n *node) child(name string) *node {
	// In this order, an unlisted child that was added just before the listing is not missed.
	inListing := n.listedChild(name)
	if unlisted := n.unlistedChild(name); unlisted != nil {
		return unlisted
	}
	return inListing
}

// children yields the listed children, then the others. If a name is among both, only the second has facts.
func (n *node) children() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		inListing := n.listedChildren()
		for i := range inListing {
			if !yield(&inListing[i]) {
				return
			}
		}
		slots := n.unlistedSlots()
		for i := range slots {
			if child := slots[i].Load(); child != nil && !yield(child) {
				return
			}
		}
	}
}

// addChild is like child, but adds a node if there is none.
func (t *tree) addChild(dir *node, name string) *node {
	if n := dir.child(name); n != nil {
		return n
	}
	t.growing.Lock()
	defer t.growing.Unlock()
	n := dir.child(name)
	if n == nil {
		n = &node{name: strings.Clone(name)} // the name may be a part of a file's text
		dir.addUnlisted(n)
	}
	return n
}

// nextName returns the name that follows path[:end], and where it ends. The first name is the root of the volume.
func nextName(path string, end int) (name string, next int) {
	if end == 0 {
		if volume := len(filepath.VolumeName(path)); strings.HasPrefix(path[volume:], separator) {
			return path[:volume+1], volume + 1
		}
		return path, len(path)
	}
	rest := strings.TrimPrefix(path[end:], separator)
	if i := strings.IndexByte(rest, filepath.Separator); i >= 0 {
		return rest[:i], len(path) - len(rest) + i
	}
	return rest, len(path)
}

// descend returns the node of a real path, or nil as soon as child gives nil.
func (t *tree) descend(path string, child func(dir *node, name string) *node) *node {
	name, end := nextName(path, 0)
	n := child(&t.top, name)
	for n != nil && end < len(path) {
		name, end = nextName(path, end)
		n = child(n, name)
	}
	return n
}

// find returns the node of a real path, or nil.
func (t *tree) find(path string) *node { return t.descend(path, (*node).child) }

// add is like find, but adds the nodes that are missing.
func (t *tree) add(path string) *node { return t.descend(path, t.addChild) }

// folders returns the paths of the nodes that pass a test, in no order. It tests only roots, and nodes that were
// asked for their entries or may have children.
func (t *tree) folders(test func(*node) bool) (found []string) {
	var visit func(n *node, path string)
	visit = func(n *node, path string) {
		if test(n) {
			found = append(found, path)
		}
		for child := range n.children() {
			if child.wasAsked(listed|walked) || child.rare.Load() != nil {
				visit(child, Child(path, child.name))
			}
		}
	}
	for root := range t.top.children() {
		visit(root, root.name)
	}
	return found
}
