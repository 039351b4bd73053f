package files

import (
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// place is a path whose folder is real, with what is there.
type place struct {
	path  string
	entry Entry
	node  *node // it may be nil if nothing is there
}

// locate resolves the links in the folder of a path.
func (v *View) locate(path string) place {
	dir, end := &v.tree.top, 0
	if near := v.near; near.node != nil && strings.HasPrefix(path, near.path) {
		if len(path) == len(near.path) {
			return near
		}
		if path[len(near.path)] == filepath.Separator {
			dir, end = near.node, len(near.path)
		}
	}
	for {
		name, next := nextName(path, end)
		at := v.look(dir, path[:next], name)
		switch {
		case next == len(path):
			return at
		case at.entry.Link:
			if target := v.target(at); target != "" {
				path = Child(target, strings.TrimPrefix(path[next:], separator))
				at.node, next = v.tree.add(target), len(target)
			}
		case at.node == nil && dir.rulesOut(name):
			return place{path: path, entry: Entry{Name: filepath.Base(path)}}
		case at.node == nil:
			at.node = v.tree.addChild(dir, name)
		}
		dir, end = at.node, next
	}
}

// resolve is like locate, but also follows a link at the path itself.
func (v *View) resolve(path string) place {
	at := v.locate(path)
	if at.entry.Link {
		if target := v.target(at); target != "" {
			return v.placeOf(target)
		}
	}
	return at
}

// placeOf is like locate, for a path whose folder is known to be real.
func (v *View) placeOf(path string) place {
	if dir := Parent(path); dir != path {
		return v.look(v.tree.add(dir), path, filepath.Base(path))
	}
	return v.look(&v.tree.top, path, path)
}

// target returns the real path of a link, or "" if it leads nowhere.
func (v *View) target(link place) string {
	d := link.node.details()
	v.tree.once(link.node, followed, func() {
		if target, err := v.backend.follow(link.path); err == nil {
			d.target = target
		}
	})
	return d.target
}

// look returns the place of a name in a real folder.
func (v *View) look(dir *node, path, name string) place {
	if len(v.implied) > 0 {
		if entry, ok := Find(v.implied[Parent(path)], name); ok {
			return place{path, entry, v.tree.addChild(dir, name)}
		}
	}
	if v.tree.knows(dir, listed) {
		if n := dir.listedChild(name); n != nil {
			if unlisted := dir.unlistedChild(name); unlisted != nil {
				return place{path, n.entry(), unlisted}
			}
			return place{path, n.entry(), n}
		}
		if dir.lacks(name) {
			return place{path, Entry{Name: name}, dir.unlistedChild(name)}
		}
	}
	n := v.tree.addChild(dir, name)
	if n != dir.listedChild(name) { // another goroutine may have listed the folder by now
		v.tree.once(n, statted, func() { n.setEntry(v.statNow(path)) })
	}
	return place{path, n.entry(), n}
}

// maxSearched is the largest listing that is searched for a name in another letter case. For a larger one it is
// faster to ask the disk.
const maxSearched = 100

// lacks reports whether the cached listing shows that a folder has a name in no letter case.
func (n *node) lacks(name string) bool {
	if !n.isComplete() || n.count > maxSearched {
		return false
	}
	children := n.listedChildren()
	for i := range children {
		if strings.EqualFold(children[i].name, name) {
			return false
		}
	}
	return true
}

// rulesOut reports whether nothing can be below a name in a folder. A system may accept a name that it does not list:
// a short name on Windows, another Unicode form on macOS, or a hidden mount point above the user's files.
func (n *node) rulesOut(name string) bool {
	hasOtherForms := strings.ContainsFunc(name, func(r rune) bool { return r == '~' || r >= utf8.RuneSelf })
	isPlain := !hasOtherForms && strings.TrimRight(name, ". ") == name && name != ""
	return n.has(walked) && isPlain && n.lacks(name)
}
