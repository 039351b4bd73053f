package files

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Tree is a tree of files in memory, by their clean, slashed paths inside it.
// The folders on the way need no node, and replace one of another kind.
type Tree map[string]Node

// Node is a file, a symbolic link or an empty folder in a Tree.
type Node struct {
	Mode fs.FileMode
	Size int64 // 0 if only Content can tell
	// Kept stands for whatever lies at this path without the tree, with all that is in it.
	Kept bool
	// Content returns the text of a file or the target of a link, the same each
	// time. It is called only when that is needed, and from any goroutine.
	Content func() (string, error)
}

// NodeOf returns a plain file with a text.
func NodeOf(text string) Node {
	return Node{Mode: 0o644, Size: int64(len(text)), Content: func() (string, error) { return text, nil }}
}

// Read returns what a view would read of the node.
func (n Node) Read() *File { return readAll(n.open(MaxSize)) }

func (n Node) open(limit int64) (*Stream, error) {
	switch {
	case !n.Mode.IsRegular():
		return nil, ErrNotRegular
	case n.Size > limit:
		return nil, ErrTooLarge
	}
	text, err := n.Content()
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit {
		return nil, ErrTooLarge
	}
	return streamOf(text), nil
}

// Mount returns a view in which a folder holds the tree and nothing else. The
// folder need not exist. Links may lead into the tree and out of it.
func (v *View) Mount(dir string, tree Tree) *View { return v.mount(dir, tree, true) }

// Overlay is Mount that keeps what the folder holds under other names.
func (v *View) Overlay(dir string, tree Tree) *View { return v.mount(dir, tree, false) }

// MountVersion is Mount for another version of what the folder holds, without buffers.
// A file with the same text as its counterpart in this view is the same File, so
// what is derived from it is made once.
func (v *View) MountVersion(dir string, tree Tree, counterpart func(path string) string) *View {
	next := viewOf(v.backend).Mount(dir, tree)
	next.other = func(path string) *File { return v.Read(counterpart(path)) }
	return next
}

func (v *View) mount(dir string, tree Tree, hides bool) *View {
	m := &mount{under: v.backend, root: v.Real(dir), hides: hides, nodes: map[string]Node{}, names: map[string][]string{}, kept: map[string]bool{}}
	for name, node := range tree {
		m.add(filepath.Join(m.root, filepath.FromSlash(name)), node)
	}
	m.add(m.root, Node{Mode: folderMode})
	for dir := range m.names {
		m.nodes[dir] = Node{Mode: folderMode}
	}
	for path, node := range m.nodes {
		if node.Kept {
			m.kept[path] = true
			delete(m.nodes, path)
		}
	}
	next := viewOf(m)
	next.opened, next.buffers = v.opened, v.buffers
	next.relayout()
	return next
}

// IsMounted reports whether path leads to a node of the tree that was mounted last.
func (v *View) IsMounted(path string) (mounted bool) {
	if m, ok := v.backend.(*mount); ok {
		_, mounted = m.nodes[v.Real(path)]
	}
	return mounted
}

const (
	folderMode = fs.ModeDir | 0o755
	maxLinks   = 40 // on the way to one file, as on Linux
)

// mount is the backend of a Tree that lies over another backend.
type mount struct {
	under backend
	root  string
	hides bool
	nodes map[string]Node     // by real path, with all the folders above
	names map[string][]string // of the nodes in each folder
	kept  map[string]bool     // they are among the names, but have no node
}

func (m *mount) add(path string, node Node) {
	for at := range Upward(path) {
		_, known := m.nodes[at]
		if m.nodes[at] = node; known {
			return
		}
		if dir := Parent(at); dir != at {
			m.names[dir] = append(m.names[dir], filepath.Base(at))
		}
		node = Node{Mode: folderMode}
	}
}

// showsUnder reports whether the backend below has a say about a path. It has
// none inside a node that replaces anything but a folder.
func (m *mount) showsUnder(path string) bool {
	if m.hides && Within(m.root, path) {
		for at := range Upward(path) {
			if _, ours := m.nodes[at]; ours || m.kept[at] {
				return !ours
			}
		}
		return false
	}
	for at := range Upward(path) {
		if node, ok := m.nodes[at]; ok {
			if mode, err := m.under.lstat(at); err != nil || !mode.IsDir() || !node.Mode.IsDir() {
				return false
			}
			if at == m.root || !Within(m.root, at) {
				break
			}
		}
	}
	return true
}

func (m *mount) lstat(path string) (fs.FileMode, error) {
	if node, ok := m.nodes[path]; ok {
		return node.Mode, nil
	}
	if !m.showsUnder(path) {
		return 0, fs.ErrNotExist
	}
	return m.under.lstat(path)
}

func (m *mount) stat(path string) (fs.FileMode, error) {
	at, err := m.follow(path)
	if err != nil {
		return 0, err
	}
	return m.lstat(at)
}

func (m *mount) list(dir string) (children []child, err error) {
	node, ours := m.nodes[dir]
	switch {
	case ours && !node.Mode.IsDir():
		return nil, syscall.ENOTDIR
	case m.showsUnder(dir):
		if children, err = m.under.list(dir); !ours {
			return children, err
		}
	case !ours:
		return nil, fs.ErrNotExist
	}
	children = slices.DeleteFunc(children, func(c child) bool {
		_, replaced := m.nodes[Child(dir, c.name)]
		return replaced || m.kept[Child(dir, c.name)]
	})
	for _, name := range m.names[dir] {
		if mode, err := m.lstat(Child(dir, name)); err == nil {
			children = append(children, child{name, mode})
		}
	}
	return children, nil
}

func (m *mount) target(link string) (string, error) {
	switch node, ours := m.nodes[link]; {
	case ours && isLink(node.Mode):
		return node.Content()
	case ours || !m.showsUnder(link):
		return "", fs.ErrInvalid
	}
	return m.under.target(link)
}

// follow goes one name at a time, as any of them may cross the edge of the tree.
func (m *mount) follow(link string) (string, error) {
	at, rest := Parent(link), []string{filepath.Base(link)}
	for links := 0; len(rest) > 0; {
		next := filepath.Join(at, rest[0])
		rest = rest[1:]
		switch mode, err := m.lstat(next); {
		case err != nil:
			return "", err
		case !isLink(mode) && !mode.IsDir() && len(rest) > 0:
			return "", syscall.ENOTDIR
		case !isLink(mode):
			at = next
			continue
		}
		if links++; links > maxLinks {
			return "", syscall.ELOOP
		}
		target, err := m.target(next)
		if err != nil {
			return "", err
		}
		if volume := filepath.VolumeName(target); filepath.IsAbs(target) {
			at, target = volume+separator, target[len(volume):]
		}
		rest = append(strings.Split(filepath.ToSlash(target), "/"), rest...)
	}
	return at, nil
}

func (m *mount) open(path string, limit int64) (*Stream, error) {
	if node, ok := m.nodes[path]; ok {
		return node.open(limit)
	}
	if !m.showsUnder(path) {
		return nil, fs.ErrNotExist
	}
	return m.under.open(path, limit)
}
