// Package files is a read-only view of the disk and of trees mounted in memory,
// with unsaved buffers on top of them. It knows nothing about skills.
// All paths are clean and absolute.
package files

import (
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
	scratch *scratch                   // set by Scratch

	// These are keyed by real path, so that one event reaches every alias.
	contents *memo.Table[string, *Version]
	stats    *memo.Table[string, Entry]
	listings *memo.Table[string, listing]
	dangling *memo.Table[string, bool] // the links to nothing that were seen
	saved    *revisions                // they override contents, which all views of a Layout share
	buffers  map[string]*File
	implied  map[string][]Entry // what the buffers add to each folder

	reals  *memo.Table[string, string]
	opened map[string]*File // the buffers by their original paths, because a link in a path may change

	inherited map[string]bool // the folders that contain results from an earlier Layout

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
		contents: new(memo.Table[string, *Version]),
		stats:    new(memo.Table[string, Entry]),
		listings: new(memo.Table[string, listing]),
		dangling: new(memo.Table[string, bool]),
		saved:    new(revisions),
		reals:    new(memo.Table[string, string]),
		Layout:   new(memo.Cache),
	}
}

// Real returns path with its links resolved, as far as they lead somewhere.
func (v *View) Real(path string) string {
	return v.reals.Get(path, func(path string) string {
		path = v.inRealFolder(path)
		if v.stat(path).Link {
			if target, err := v.backend.follow(path); err == nil {
				return target
			}
		}
		return path
	})
}

func (v *View) inRealFolder(path string) string {
	dir := Parent(path)
	if dir == path {
		return path
	}
	if resolved := v.Real(dir); resolved != dir {
		return Child(resolved, filepath.Base(path))
	}
	return path
}

// Stat returns the entry at path. The file system decides whether letter case matters. Use List where the case
// must match exactly.
func (v *View) Stat(path string) Entry { return v.stat(v.inRealFolder(path)) }

// IsFile reports whether path leads to a regular file.
func (v *View) IsFile(path string) bool { return v.Stat(path).Kind == Regular }

// IsFolder reports whether path leads to a folder.
func (v *View) IsFolder(path string) bool { return v.Stat(path).Kind == Folder }

// Exists reports whether path leads to anything.
func (v *View) Exists(path string) bool { return v.Stat(path).Kind != Missing }

// maxSearched is the largest listing that stat searches for a name in another letter case. For a larger one it is
// faster to ask the disk.
const maxSearched = 100

func (v *View) stat(path string) Entry {
	dir, name := Parent(path), filepath.Base(path)
	if entry, ok := Find(v.implied[dir], name); ok {
		return entry
	}
	known, isListed := v.listings.Known(dir)
	if isListed && known.err == nil {
		if entry, ok := Find(known.entries, name); ok {
			return entry
		}
		inOtherCase := func(e Entry) bool { return strings.EqualFold(e.Name, name) }
		if len(known.entries) <= maxSearched && dir != path && !slices.ContainsFunc(known.entries, inOtherCase) {
			return Entry{Name: name}
		}
	}
	return v.stats.Get(path, v.statNow)
}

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
	dir = v.Real(dir)
	return v.withBuffers(dir, v.listings.Get(dir, v.listNow))
}

// listForWalk is like List, but for a walk over a whole repository: it caches a listing only if keep returns true.
// The path must be real.
func (v *View) listForWalk(dir string, keep func([]Entry) bool) ([]Entry, error) {
	seen := v.walked().Get(dir, func(string) *dirDigest { return new(dirDigest) })
	found, ok := v.listings.Known(dir)
	if !ok {
		found = v.listNow(dir)
		if keep(found.entries) {
			found = v.listings.Get(dir, func(string) listing { return found })
		} else {
			seen.record(found.entries)
		}
	}
	return v.withBuffers(dir, found)
}

func (v *View) withBuffers(dir string, found listing) ([]Entry, error) {
	if len(v.implied[dir]) == 0 {
		return found.entries, found.err
	}
	entries := slices.Concat(v.implied[dir], found.entries)
	slices.SortStableFunc(entries, inOrder)
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Name == b.Name }), nil
}

// Read returns the content of a file: its buffer, else what is on the disk.
func (v *View) Read(path string) *File {
	path = v.Real(path)
	if buffer := v.buffers[path]; buffer != nil {
		return buffer
	}
	switch entry := v.stat(path); {
	case entry.Kind == Regular:
		return v.readRegular(path)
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
	switch at := v.Real(path); {
	case v.buffers[at] != nil:
		stream, err = streamOf(v.buffers[at].Text), v.buffers[at].Err
	case v.stat(at).Kind == Special:
		err = ErrNotRegular // even opening a device can have side effects
	default:
		stream, err = v.backend.open(at, math.MaxInt64)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: cause(err)}
	}
	return stream, nil
}

// IsExecutable reports whether path leads to a file that its owner may run. The
// view does not cache the result, and Changed does not report a change in it.
func (v *View) IsExecutable(path string) bool {
	mode, err := v.backend.lstat(v.Real(path))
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
