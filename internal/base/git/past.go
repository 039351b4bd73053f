package git

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"

	"skillsp/internal/base/files"
)

// Limits on a revision. A few small trees that name each other can hold billions of paths.
const (
	maxPaths = 2_000_000
	maxLost  = 200_000 // of those, the ones that the working tree lacks
	maxDepth = 256

	maxAttributes = 256 << 10 // bytes, in all its folders
)

// Past is the working tree as a checkout of a revision would leave it, in memory.
// What git ignores has no history, so it is taken to have been as it is now.
type Past struct {
	View   *files.View
	Commit string // the full hash

	revision    string
	top         string
	now         *files.View
	tree        files.Tree
	paths, lost int
	attributes  int                               // the bytes that were read of them
	gone, added []string                          // the files that are only there, and only in the working tree
	hashes      map[string]plumbing.Hash          // of those that are gone
	copies      func() map[plumbing.Hash][]string // the added ones, by content
	opened      []*objects
	failure     atomic.Pointer[error]
}

// At reads a revision. Files are read when the view is asked for them, until Close.
func (r *Repository) At(revision string) (*Past, error) {
	p := &Past{revision: revision, top: r.Top, now: r.view, tree: files.Tree{}, hashes: map[string]plumbing.Hash{}}
	p.copies = sync.OnceValue(p.hashAdded)
	o := p.open(r)
	c, err := r.resolve(o, revision)
	if err == nil {
		err = p.addRepository(r, o, c)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	p.Commit, p.View = c.hash.String(), r.view.MountVersion(r.Top, p.tree, p.counterpart)
	return p, nil
}

func (p *Past) open(r *Repository) *objects {
	o := r.openObjects()
	p.opened = append(p.opened, o)
	return o
}

// Close releases the repository's files. The view keeps what it has read.
func (p *Past) Close() {
	for _, o := range p.opened {
		o.close()
	}
}

// Err tells of a file that the view was asked for, and that the repository failed to give.
func (p *Past) Err() error {
	if err := p.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (p *Past) put(path string, node files.Node) {
	name, _ := files.Below(p.top, path)
	p.tree[name] = node
}

// source is the repository, or one of its submodules.
type source struct {
	*Repository
	*objects
	overrides []attributeRule

	// What the working tree lacks may be a few objects under many names.
	lostTrees map[plumbing.Hash][]treeEntry
	held      map[plumbing.Hash]bool
}

func (s source) treeOf(f folder) (entries []treeEntry, err error) {
	entries, known := s.lostTrees[f.tree]
	if !known {
		if entries, err = s.tree(f.tree); f.filter == nil {
			s.lostTrees[f.tree] = entries
		}
	}
	return entries, err
}

func (s source) hasBlob(blob plumbing.Hash) bool {
	s.held[blob] = s.held[blob] || s.has(blob)
	return s.held[blob]
}

// folder is one that the revision or the working tree has, or both.
type folder struct {
	path       string
	tree       plumbing.Hash // zero if the revision lacks it
	filter     *Filter       // nil if the working tree lacks it
	attributes []attributeRule
	depth      int
}

func (p *Past) addRepository(r *Repository, o *objects, c commit) error {
	if _, err := r.Index(); err != nil {
		return fmt.Errorf("git's index in %s cannot be read: %w. Use a fresh clone", r.Dir, err)
	}
	filter, err := r.Filter(r.Top)
	if err != nil {
		return err
	}
	// Like git, go on without attributes that cannot be read.
	own, _ := r.read(under(r.CommonDir, "info", "attributes"))
	global, named := r.config.values["core.attributesfile"]
	if !named {
		global = r.userFile("attributes")
	}
	users, _ := r.read(global)
	s := source{r, o, parseAttributes(own, r.Top), map[plumbing.Hash][]treeEntry{}, map[plumbing.Hash]bool{}}
	return p.addFolder(s, folder{r.Top, c.tree, &filter, parseAttributes(users, r.Top), 0})
}

func (p *Past) addFolder(s source, f folder) (err error) {
	var then []treeEntry
	if !f.tree.IsZero() {
		if then, err = s.treeOf(f); err != nil {
			return p.unreadable(f.path, err)
		}
	}
	if p.paths += len(then); p.paths > maxPaths || f.depth > maxDepth {
		return fmt.Errorf("revision %q has more than %d paths, or folders more than %d deep", p.revision, maxPaths, maxDepth)
	}
	var now []files.Entry
	if f.filter != nil {
		now, _ = p.now.List(f.path) // the check of the working tree reports that
	}
	if i := slices.IndexFunc(then, func(e treeEntry) bool { return e.name == ".gitattributes" }); i >= 0 && p.attributes <= maxAttributes {
		_, src, _ := s.objects.read(then[i].hash) // if it is missing, adding it says so
		if p.attributes += len(src); p.attributes <= maxAttributes {
			f.attributes = slices.Concat(f.attributes, parseAttributes(src, f.path))
		}
	}
	if p.lost += max(0, len(then)-len(now)); p.lost > maxLost {
		return fmt.Errorf("revision %q has more than %d paths that the working tree lacks. Name a later one", p.revision, maxLost)
	}
	known := make(map[string]bool, len(then))
	for _, e := range then {
		known[e.name] = true
		current, _ := files.Find(now, e.name)
		if err := p.addOld(s, f, e, current); err != nil {
			return err
		}
	}
	for _, e := range now {
		if !known[e.Name] {
			if err := p.addNew(s, f, e); err != nil {
				return err
			}
		}
	}
	if f.filter != nil && f.tree.IsZero() && len(now) == 0 {
		p.put(f.path, files.Node{Kept: true}) // git knows no empty folder
	}
	return nil
}

func isFolder(e files.Entry) bool { return e.Kind == files.Folder && !e.Link }

func (p *Past) enter(s source, f folder, name string, tree plumbing.Hash, exists bool) error {
	next := folder{files.Child(f.path, name), tree, nil, f.attributes, f.depth + 1}
	if exists {
		_, _ = p.now.List(next.path) // it answers what the filter asks
		filter, err := f.filter.Into(name)
		if err != nil {
			return err
		}
		next.filter = &filter
	}
	return p.addFolder(s, next)
}

// addOld takes an entry of the revision, and what has its name now.
func (p *Past) addOld(s source, f folder, e treeEntry, current files.Entry) error {
	path := files.Child(f.path, e.name)
	name, _ := files.Below(s.Top, path)
	switch {
	case current.Name == "" && s.sparse[name]:
		return nil
	case e.mode == filemode.Dir:
		return p.enter(s, f, e.name, e.hash, isFolder(current))
	case e.mode == filemode.Submodule:
		return p.addSubmodule(s, path, e.hash, isFolder(current))
	case s.blobs[name] != e.hash && !s.hasBlob(e.hash):
		return p.unreadable(path, plumbing.ErrObjectNotFound)
	}
	node := files.Node{Mode: 0o644, Content: func() (string, error) { return p.content(s, f, path, e.hash, s.blobs[name] == e.hash) }}
	links, set := s.config.values["core.symlinks"]
	switch {
	case e.mode == filemode.Symlink && (current.Link || !set || isTrue(links)):
		node = files.Node{Mode: fs.ModeSymlink | 0o777, Content: func() (string, error) {
			target, err := p.blob(s, path, e.hash)
			return filepath.FromSlash(target), err
		}}
	case e.mode == filemode.Executable:
		node.Mode = 0o755
	}
	if p.put(path, node); current.Name == "" && node.Mode.IsRegular() {
		p.gone, p.hashes[path] = append(p.gone, path), e.hash
	}
	return nil
}

// addNew takes an entry that the revision lacks.
func (p *Past) addNew(s source, f folder, e files.Entry) error {
	path := files.Child(f.path, e.Name)
	wanted, err := f.filter.Keeps(e.Name, isFolder(e))
	switch {
	case err != nil:
		return err
	case !wanted || e.Name == ".git" || e.Name == "node_modules":
		p.put(path, files.Node{Kept: true})
	case isFolder(e) && !p.now.Exists(files.Child(path, ".git")):
		return p.enter(s, f, e.Name, plumbing.ZeroHash, true)
	case e.Kind == files.Regular && !e.Link:
		p.added = append(p.added, path)
	}
	return nil
}

// addSubmodule leaves one empty that is not checked out, as git does.
func (p *Past) addSubmodule(s source, path string, hash plumbing.Hash, exists bool) error {
	if !exists || !p.now.Exists(files.Child(path, ".git")) {
		p.put(path, files.Node{Mode: fs.ModeDir | 0o755})
		return nil
	}
	inner, err := Open(p.now, path, s.user)
	if err != nil {
		return err
	}
	o := p.open(inner)
	c, err := o.commit(hash)
	if err != nil {
		return fmt.Errorf("at revision %q the submodule %s was at commit %s, which it lacks here. Run git fetch in it, with --unshallow if it is shallow", p.revision, files.Show(p.top, path), hash)
	}
	return p.addRepository(inner, o, c)
}

// content prefers the working tree's file where git would see no change in it.
func (p *Past) content(s source, f folder, path string, hash plumbing.Hash, inIndex bool) (string, error) {
	ends, current := s.lineEnds(slices.Concat(f.attributes, s.overrides), path), p.now.Read(p.counterpart(path))
	isBlob := func(text string) bool { return blobHash(text) == hash }
	if current.Err == nil && (isBlob(current.Text) || ends.ignored && isBlob(withLF(current.Text))) {
		return current.Text, nil
	}
	blob, err := p.blob(s, path, hash)
	if inIndex && strings.HasPrefix(blob, "version https://git-lfs.github.com/spec/") {
		return current.Text, current.Err // only a program could turn the pointer into the file
	}
	return ends.checkOut(blob), err
}

func (p *Past) blob(s source, path string, hash plumbing.Hash) (string, error) {
	_, blob, err := s.objects.read(hash)
	if errors.Is(err, errTooLarge) {
		return "", files.ErrTooLarge
	} else if err != nil {
		p.failure.CompareAndSwap(nil, new(p.unreadable(path, err)))
	}
	return blob, err
}

func (p *Past) unreadable(path string, err error) error {
	if errors.Is(err, plumbing.ErrObjectNotFound) {
		return fmt.Errorf("this clone lacks %q as it was at revision %q, and skillsp fetches nothing. In a partial clone, git diff --stat %s fetches it", files.Show(p.top, path), p.revision, p.revision)
	}
	return fmt.Errorf("%q cannot be read at revision %q: %w. git fsck tells more", files.Show(p.top, path), p.revision, err)
}
