package files

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Tree is a tree of files in memory, keyed by their clean, slash-separated relative paths. Parent folders need no
// node. A parent folder replaces a node of another kind that has the same path.
type Tree map[string]Node

// Node is a file, a symbolic link or an empty folder in a Tree.
type Node struct {
	Mode fs.FileMode
	Size int64 // 0 if it is not known until Content is called
	// Kept marks a path that keeps showing what is there without the tree, including everything inside it.
	Kept bool
	// Content returns the text of a file or the target of a link, the same each
	// time. It is called only when that is needed, and from any goroutine.
	Content func() (string, error)
}

// NodeOf returns a plain file with a text.
func NodeOf(text string) Node {
	return Node{Mode: 0o644, Size: int64(len(text)), Content: func() (string, error) { return text, nil }}
}

// Read returns the content of the node, as a view would read it.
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

// Mount returns a view in which a folder contains the tree and nothing else. The folder does not have to exist.
// Links may point into the tree and out of it.
func (v *View) Mount(dir string, tree Tree) *View { return v.mount(dir, tree, true) }

// Overlay is like Mount, but keeps the entries of the folder that the tree does not replace.
func (v *View) Overlay(dir string, tree Tree) *View { return v.mount(dir, tree, false) }

// MountVersion is like Mount, but for another version of the folder's content, and it drops the buffers. A file
// with the same text as its counterpart in this view has the same Version, so its summaries are computed only
// once.
func (v *View) MountVersion(dir string, tree Tree, counterpart func(path string) string) *View {
	next := viewOf(v.backend).Mount(dir, tree)
	next.other = func(path string) *Version { return v.Version(counterpart(path)) }
	return next
}

func (v *View) mount(dir string, tree Tree, hides bool) *View {
	m := &mount{
		under: v.backend,
		root:  v.Real(dir),
		hides: hides,
		nodes: map[string]Node{},
		names: map[string][]string{},
		kept:  map[string]bool{},
	}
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
	next.relayout(changes{})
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

// mount is the backend for a Tree that is mounted over another backend.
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
		m.nodes[at] = node
		if known {
			return
		}
		if dir := Parent(at); dir != at {
			m.names[dir] = append(m.names[dir], filepath.Base(at))
		}
		node = Node{Mode: folderMode}
	}
}

// showsUnder reports whether the underlying backend is visible at a path. It is not visible inside a node, unless
// both the node and what it replaces are folders.
func (m *mount) showsUnder(path string) bool {
	if m.hides && Within(m.root, path) {
		for at := range Upward(path) {
			_, ours := m.nodes[at]
			if ours || m.kept[at] {
				return !ours
			}
		}
		return false
	}
	for at := range Upward(path) {
		if node, ok := m.nodes[at]; ok {
			mode, err := m.under.lstat(at)
			if err != nil || !mode.IsDir() || !node.Mode.IsDir() {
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
		children, err = m.under.list(dir)
		if !ours {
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

// follow resolves one path element at a time, because any of them may lead into or out of the tree.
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
		links++
		if links > maxLinks {
			return "", syscall.ELOOP
		}
		target, err := m.target(next)
		if err != nil {
			return "", err
		}
		if filepath.IsAbs(target) {
			volume := filepath.VolumeName(target)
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
