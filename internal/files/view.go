// Package files is a read-only view of the disk and of trees mounted in memory,
// with unsaved buffers on top of them. It knows nothing about skills.
// All paths are clean and absolute.
package files

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/memo"
)

// View reads each fact from the disk once and caches it. A View never changes: an edit or a file system event
// gives a new View, which shares the results that are still valid. It is safe for concurrent use.
type View struct {
	backend backend
	other   func(path string) *Version // gives another version of a file; it may be nil
	onRead  func(string, Access)       // set by Observed
	scratch *scratch                   // set by Scratch

	tree     *tree
	near     place                     // a real path from which searches of the tree start, if they can
	dangling *memo.Table[string, bool] // the links to nothing that were seen

	// These are keyed by real path.
	saved   *revisions // they override the versions in the tree, which all views of a Layout share
	buffers map[string]*File
	implied map[string][]Entry // what the buffers add to each folder

	opened map[string]*File // the buffers by their original paths, because a link in a path may change

	// Layout caches what was computed from file names alone and never from content, such as a scan of a folder. It
	// stays valid when the content of an existing file changes: after an edit, a save, or the opening or closing of a
	// buffer.
	Layout *memo.Cache
}

// NewView returns a view of the disk that has seen nothing yet.
func NewView() *View { return viewOf(disk{}) }

func viewOf(b backend) *View {
	return &View{
		backend:  b,
		tree:     new(tree),
		dangling: new(memo.Table[string, bool]),
		saved:    new(revisions),
		Layout:   new(memo.Cache),
	}
}

// Real returns path with its links resolved, as far as they lead somewhere.
func (v *View) Real(path string) string {
	at := v.locate(path)
	if at.entry.Link {
		return cmp.Or(v.target(at), at.path)
	}
	return at.path
}

func (v *View) inRealFolder(path string) string {
	dir := Parent(path)
	if dir == path {
		return path
	}
	return Child(v.Real(dir), filepath.Base(path))
}

// Stat returns the entry at path. The file system decides whether letter case matters. Use List where the case
// must match exactly.
func (v *View) Stat(path string) Entry { return v.locate(path).entry }

// IsFile reports whether path leads to a regular file.
func (v *View) IsFile(path string) bool { return v.Stat(path).Kind == Regular }

// IsFolder reports whether path leads to a folder.
func (v *View) IsFolder(path string) bool { return v.Stat(path).Kind == Folder }

// Exists reports whether path leads to anything.
func (v *View) Exists(path string) bool { return v.Stat(path).Kind != Missing }

func (v *View) statNow(path string) Entry {
	entry := statIn(v.backend, path)
	v.noteDangling(Parent(path), entry)
	return entry
}

func (v *View) listNow(dir string) listing {
	found := listIn(v.backend, dir)
	v.noteDangling(dir, found.entries...)
	return found
}

func (v *View) readNow(path string) *File {
	file := readAll(v.backend.open(path, MaxSize))
	if v.other != nil {
		return reuse(file, v.other(path))
	}
	return file
}

func (v *View) noteDangling(dir string, entries ...Entry) {
	for _, e := range entries {
		if e.Link && e.Kind == Missing {
			v.dangling.Put(Child(dir, e.Name), true)
		}
	}
}

// Find looks a name up, in exact case, in entries that are sorted by name.
func Find(entries []Entry, name string) (Entry, bool) {
	if i, ok := slices.BinarySearchFunc(entries, name, byName); ok {
		return entries[i], true
	}
	return Entry{}, false
}

func byName(e Entry, name string) int { return strings.Compare(e.Name, name) }

func inOrder(a, b Entry) int { return byName(a, b.Name) }

// List returns the entries of a folder, sorted by name. The caller must not
// change them.
func (v *View) List(dir string) ([]Entry, error) {
	at := v.resolve(dir)
	n := at.node
	if n == nil {
		n = v.tree.add(at.path)
	}
	v.tree.once(n, listed, func() { v.tree.setListing(n, v.listNow(at.path)) })
	return v.withBuffers(at.path, n.listing())
}

// listForWalk is like List, but for a walk over a whole repository: it caches a listing only if keep returns true.
// The path must be real.
func (v *View) listForWalk(dir string, keep func([]Entry) bool) ([]Entry, error) {
	n := v.tree.add(dir)
	v.tree.ask(n, walked)
	n.set(walked)
	defer v.tree.lock(n).Unlock()
	if n.has(listed) {
		return v.withBuffers(dir, n.listing())
	}
	found := v.listNow(dir)
	if keep(found.entries) {
		v.tree.ask(n, listed)
		v.tree.setListing(n, found)
	} else {
		n.details().digest.record(found.entries)
	}
	return v.withBuffers(dir, found)
}

func (v *View) withBuffers(dir string, found listing) ([]Entry, error) {
	isNew := func(implied Entry) bool {
		listed, _ := Find(found.entries, implied.Name)
		return listed != implied
	}
	if !slices.ContainsFunc(v.implied[dir], isNew) {
		return found.entries, found.err
	}
	entries := slices.Concat(v.implied[dir], found.entries)
	slices.SortStableFunc(entries, inOrder)
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Name == b.Name }), nil
}

// Read returns the content of a file: its buffer, else what is on the disk.
func (v *View) Read(path string) *File {
	at := v.resolve(path)
	path = at.path
	if v.onRead != nil {
		v.onRead(path, Content)
	}
	if buffer := v.buffers[path]; buffer != nil {
		return buffer
	}
	switch entry := at.entry; {
	case entry.Kind == Regular:
		return v.readRegular(at)
	case entry.Kind != Missing:
		return v.unread(ErrNotRegular)
	case entry.Link:
		return v.unread(ErrDangling)
	default:
		return v.unread(fs.ErrNotExist)
	}
}

// Open is like Read, but for a file of any size. The view does not cache the content.
// An error is an [fs.PathError].
func (v *View) Open(path string) (stream *Stream, err error) {
	switch at := v.resolve(path); {
	case v.buffers[at.path] != nil:
		stream, err = streamOf(v.buffers[at.path].Text), v.buffers[at.path].Err
	case at.entry.Kind == Special:
		err = ErrNotRegular // even opening a device can have side effects
	default:
		stream, err = v.backend.open(at.path, math.MaxInt64)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: cause(err)}
	}
	return stream, nil
}

// IsExecutable reports whether path leads to a file that its owner may run. The
// view does not cache the result, and Changed does not report a change in it.
func (v *View) IsExecutable(path string) bool {
	path = v.Real(path)
	if v.onRead != nil {
		v.onRead(path, Mode)
	}
	mode, err := v.backend.lstat(path)
	return err == nil && mode.IsRegular() && mode&0o100 != 0
}

type unreadKey struct{ cause error }

// unread returns the File for a read error. A Layout has one such File for each cause.
func (v *View) unread(cause error) *File {
	return memo.Of(v.Layout, unreadKey{cause}, func() *File { return &File{Err: cause} })
}

// Readable returns the error with which the system refuses to open a file or folder.
func (v *View) Readable(path string) error {
	if v.IsFolder(path) {
		_, err := v.List(path)
		return err
	}
	err := v.Read(path).Err
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

// GitRoot returns the nearest folder at or above dir that contains .git, or "".
func (v *View) GitRoot(dir string) string {
	for at := range Upward(dir) {
		if v.Exists(Child(at, ".git")) {
			return at
		}
	}
	return ""
}
