// Package files is a read-only view of the disk with unsaved buffers laid over
// it. It knows nothing of skills. All paths are clean and absolute.
package files

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/memo"
)

// View answers each question about the disk once and keeps the answer. It
// never changes: an edit or an event on the disk gives a new View, which
// shares what still holds. It is safe for concurrent use.
type View struct {
	// These are keyed by real path, so that one event reaches every alias.
	contents *memo.Table[string, *File]
	stats    *memo.Table[string, Entry]
	listings *memo.Table[string, listing]
	buffers  map[string]*File
	implied  map[string][]Entry // what the buffers add to each folder

	reals  *memo.Table[string, string]
	opened map[string]*File // the buffers by the paths given, as a link on the way may change

	// Layout holds what was computed from names and saved files, such as a scan
	// of a folder. It outlives edits of a buffer, but no other change.
	Layout *memo.Shelf
}

// NewView returns a view of the disk that has seen nothing yet.
func NewView() *View {
	return &View{
		contents: new(memo.Table[string, *File]),
		stats:    new(memo.Table[string, Entry]),
		listings: new(memo.Table[string, listing]),
		reals:    new(memo.Table[string, string]),
		Layout:   new(memo.Shelf),
	}
}

// Real returns path with its links resolved, as far as they lead somewhere.
func (v *View) Real(path string) string {
	return v.reals.Get(path, func(path string) string {
		path = v.inRealFolder(path)
		if v.stat(path).Link {
			if target, err := filepath.EvalSymlinks(path); err == nil {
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

// Stat says what is at path. Letter case counts as the file system decides;
// use List where it must be exact.
func (v *View) Stat(path string) Entry { return v.stat(v.inRealFolder(path)) }

// IsFile reports whether path leads to a regular file.
func (v *View) IsFile(path string) bool { return v.Stat(path).Kind == Regular }

// IsFolder reports whether path leads to a folder.
func (v *View) IsFolder(path string) bool { return v.Stat(path).Kind == Folder }

// Exists reports whether path leads to anything.
func (v *View) Exists(path string) bool { return v.Stat(path).Kind != Missing }

func (v *View) stat(path string) Entry {
	dir, name := Parent(path), filepath.Base(path)
	if entry, ok := Find(v.implied[dir], name); ok {
		return entry
	}
	if known, ok := v.listings.Known(dir); ok && known.err == nil {
		if entry, ok := Find(known.entries, name); ok {
			return entry
		}
		if !slices.ContainsFunc(known.entries, func(e Entry) bool { return strings.EqualFold(e.Name, name) }) && dir != path {
			return Entry{Name: name}
		}
	}
	return v.stats.Get(path, statDisk)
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
	return v.withBuffers(dir, v.listings.Get(dir, listDisk))
}

// glance is List for a walk over a whole repository: it keeps only the
// listings that the caller wants kept. The path must be real.
func (v *View) glance(dir string, keep func([]Entry) bool) ([]Entry, error) {
	found, ok := v.listings.Known(dir)
	if !ok {
		if found = listDisk(dir); keep(found.entries) {
			found = v.listings.Get(dir, func(string) listing { return found })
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
		return v.contents.Get(path, readDisk)
	case entry.Kind != Missing:
		return &File{Err: ErrNotRegular}
	case entry.Link:
		return &File{Err: ErrDangling}
	default:
		return &File{Err: fs.ErrNotExist}
	}
}

// Readable returns the error with which the system refuses to open a file or folder.
func (v *View) Readable(path string) error {
	if v.IsFolder(path) {
		_, err := v.List(path)
		return err
	}
	if err := v.Read(path).Err; errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return err
	}
	return nil
}

// GitRoot returns the nearest folder at or above dir that holds .git, or "".
func (v *View) GitRoot(dir string) string {
	for at := range Upward(dir) {
		if v.Exists(Child(at, ".git")) {
			return at
		}
	}
	return ""
}
