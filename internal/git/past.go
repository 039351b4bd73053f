package git

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
)

const maxAttributes = 256 << 10 // bytes, in all the folders of a revision

// Past is the working tree as a checkout of a revision would leave it, in memory.
// Ignored files have no history, so they are assumed to have been the same as they are now.
type Past struct {
	View   *files.View
	Commit string // the full hash

	revision    string
	repository  *Repository
	top         string
	now         *files.View // the later state, which is the working tree unless committed is set
	committed   bool        // the later state is a revision too, so nothing in it is ignored, filtered or left out
	tree        files.Tree
	attributes  int                        // the bytes read from .gitattributes files
	gone, added []string                   // the files that are only in the revision, and only in the working tree
	hashes      map[string]string          // of the files in gone
	copies      func() map[string][]string // the files in added, by hash
	submodules  map[string]string          // their commits
	opened      []*blobs
	failure     atomic.Pointer[error]
}

// At reads a revision. Files are read when the view is asked for them, until Close.
func (r *Repository) At(revision string) (*Past, error) {
	commit, err := r.resolve(revision)
	if err != nil {
		return nil, err
	}
	p := &Past{Commit: commit, revision: revision, now: r.view}
	if err := p.mount(r); err != nil {
		return nil, err
	}
	return p, nil
}

// mount makes the view, which shares with the later state the files that are the same in both.
func (p *Past) mount(r *Repository) error {
	if err := p.read(r); err != nil {
		return err
	}
	p.View = p.now.MountVersion(r.Top, p.tree, p.counterpart)
	p.recordSubmodules()
	return nil
}

// read fills in the tree.
func (p *Past) read(r *Repository) error {
	p.repository, p.top = r, r.Top
	p.tree, p.hashes, p.submodules = files.Tree{}, map[string]string{}, map[string]string{}
	p.copies = sync.OnceValue(p.hashAdded)
	err := cmp.Or(p.addRepository(r, p.Commit), p.Err())
	if err != nil {
		p.Close()
	}
	return err
}

func (p *Past) recordSubmodules() {
	memo.Of(p.View.Layout, pastSubmodules{}, func() map[string]string { return p.submodules })
}

// Close ends the git processes. The view keeps what it has read.
func (p *Past) Close() {
	for _, b := range p.opened {
		b.close()
	}
}

// Err returns an error if the view was asked for a file that could not be read from the repository.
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
	tracked   index
	blobs     *blobs
	folders   map[string][]treeEntry
	overrides []attributeRule
	stamps    func() map[string]stamp
}

// folder is a folder of the revision, of the working tree, or of both.
type folder struct {
	path       string
	entries    []treeEntry // in the revision
	exists     bool        // in the working tree
	filter     *Filter     // nil if nothing in the folder can be ignored
	attributes []attributeRule
}

func (p *Past) addRepository(r *Repository, commit string) error {
	index, err := r.index()
	if err != nil {
		return message.Errorf("git's index in %s cannot be read: %w. Use a fresh clone", r.Dir, err)
	}
	top := folder{path: r.Top, exists: true}
	known := &tracked{repository: r}
	if p.committed {
		p.put(files.Child(r.Top, ".git"), files.Node{Kept: true})
	} else {
		filter, err := r.Filter(r.Top)
		if err != nil {
			return err
		}
		top.filter, known = &filter, filter.tracked
	}
	folders, err := r.readTree(commit, known)
	if err != nil {
		return p.unreadable(r, r.Top, err)
	}
	// Like git, go on without attributes that cannot be read.
	own, _ := r.read(under(r.CommonDir, "info", "attributes"))
	global, named := r.config["core.attributesfile"]
	if !named {
		global = r.userFile("attributes")
	}
	users, _ := r.read(global)
	s := &source{r, index, &blobs{repository: r}, folders, parseAttributes(own, r.Top), sync.OnceValue(r.readStamps)}
	p.opened = append(p.opened, s.blobs)
	top.entries, top.attributes = folders[""], parseAttributes(users, r.Top)
	return p.addFolder(s, top)
}

func (p *Past) addFolder(s *source, f folder) error {
	then := f.entries
	var now []files.Entry
	if f.exists {
		now, _ = p.now.List(f.path) // the check of the working tree reports the error
	}
	i := slices.IndexFunc(then, func(e treeEntry) bool { return e.name == ".gitattributes" })
	if i >= 0 && p.attributes <= maxAttributes {
		src, _ := p.blob(s, files.Child(f.path, then[i].name), then[i].hash) // Err reports a missing blob
		p.attributes += len(src)
		if p.attributes <= maxAttributes {
			f.attributes = slices.Concat(f.attributes, parseAttributes(src, f.path))
		}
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
	if f.filter != nil && len(then) == 0 && len(now) == 0 {
		p.put(f.path, files.Node{Kept: true}) // git does not track empty folders
	}
	return nil
}

func isFolder(e files.Entry) bool { return e.Kind == files.Folder && !e.Link }

func (p *Past) enter(s *source, f folder, name string, exists bool) error {
	path := files.Child(f.path, name)
	fromTop, _ := files.Below(s.Top, path)
	next := folder{path, s.folders[fromTop], exists, nil, f.attributes}
	if exists && f.filter != nil {
		_, _ = p.now.List(next.path) // the cached listing answers the filter's lookups
		filter, err := f.filter.Into(name)
		if err != nil {
			return err
		}
		next.filter = &filter
	}
	return p.addFolder(s, next)
}

// addOld adds an entry of the revision. current is the entry with the same name in the working tree.
func (p *Past) addOld(s *source, f folder, e treeEntry, current files.Entry) error {
	path := files.Child(f.path, e.name)
	name, _ := files.Below(s.Top, path)
	switch {
	case current.Name == "" && s.tracked.sparse[name] && !p.committed:
		return nil
	case e.mode == modeFolder:
		return p.enter(s, f, e.name, isFolder(current))
	case e.mode == modeSubmodule:
		return p.addSubmodule(s, path, e.hash)
	}
	node := files.Node{Mode: 0o644, Content: func() (string, error) { return p.content(s, f, path, e.hash) }}
	switch {
	case e.mode == modeLink && (current.Link || p.committed || !s.config.isOff("core.symlinks")):
		node = files.Node{Mode: fs.ModeSymlink | 0o777, Content: func() (string, error) {
			target, err := p.blob(s, path, e.hash)
			return filepath.FromSlash(target), err
		}}
	case e.mode == modeExecutable:
		node.Mode = 0o755
	}
	p.put(path, node)
	if current.Name == "" && node.Mode.IsRegular() {
		p.gone = append(p.gone, path)
		p.hashes[path] = e.hash
	}
	return nil
}

// addNew adds an entry of the working tree that is not in the revision.
func (p *Past) addNew(s *source, f folder, e files.Entry) error {
	path := files.Child(f.path, e.Name)
	wanted, err := true, error(nil)
	if f.filter != nil {
		wanted, err = f.filter.Keeps(e.Name, isFolder(e))
	}
	switch {
	case err != nil:
		return err
	case !wanted || e.Name == ".git":
		p.put(path, files.Node{Kept: true})
	case isFolder(e) && !p.now.Exists(files.Child(path, ".git")):
		return p.enter(s, f, e.Name, true)
	case e.Kind == files.Regular && !e.Link:
		p.added = append(p.added, path)
	}
	return nil
}

// addSubmodule adds a submodule. Like git, it leaves the folder empty if the submodule is not checked out.
func (p *Past) addSubmodule(s *source, path, commit string) error {
	p.submodules[path] = commit
	disk := s.view
	if disk.Real(path) != path || !disk.Exists(files.Child(path, ".git")) {
		p.put(path, files.Node{Mode: fs.ModeDir | 0o755})
		return nil
	}
	inner, err := Open(disk, path, s.user)
	if err != nil {
		return err
	}
	if !inner.knows(commit + "^{commit}") {
		return message.Errorf("at revision %q the submodule %s was at commit %s, which is missing here. Run git fetch in it, with --unshallow if it is shallow",
			p.revision, files.Show(p.top, path), commit)
	}
	return p.addRepository(inner, commit)
}
