package files

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"skillsp/internal/message"
)

// MaxSize is the size of the largest file that is read, in bytes.
const MaxSize = 2 << 20

// Reasons for which a file that exists is not read.
var (
	ErrTooLarge   = message.Errorf("it is larger than %d MiB", MaxSize>>20)
	ErrNotRegular = message.Errorf("it is not a regular file")
	ErrDangling   = message.Errorf("it is a broken link")
)

// Kind says what a path leads to, after following links.
type Kind uint8

// The kinds of entry.
const (
	Missing Kind = iota // nothing, or a link to nothing
	Regular
	Folder
	Special // a pipe, socket or device
)

// Entry is a name in a folder.
type Entry struct {
	Name string
	Kind Kind
	Link bool
}

type listing struct {
	entries []Entry // sorted by name
	err     error
}

// backend is the file system behind a view. It caches nothing. In each path that it is given, the links in the
// folder part are already resolved.
type backend interface {
	lstat(path string) (fs.FileMode, error) // of a link itself
	stat(path string) (fs.FileMode, error)  // of what a link leads to
	list(dir string) ([]child, error)       // in no order, as far as it could be read
	target(link string) (string, error)     // as it was written
	follow(link string) (string, error)     // the real path
	// open refuses what is not a regular file, or is larger than the limit.
	open(path string, limit int64) (*Stream, error)
}

// child is a name in a folder, with at least the type bits of its mode.
type child struct {
	name string
	mode fs.FileMode
}

// Stream is an open file of any size. The caller must close it.
type Stream struct {
	*io.SectionReader
	io.Closer
}

func streamOf(text string) *Stream {
	reader := strings.NewReader(text)
	return &Stream{io.NewSectionReader(reader, 0, reader.Size()), io.NopCloser(reader)}
}

func entryOf(b backend, dir, name string, mode fs.FileMode) Entry {
	entry := Entry{Name: name, Link: isLink(mode)}
	if entry.Link {
		target, err := b.stat(Child(dir, name))
		if err != nil {
			return entry
		}
		mode = target
	}
	switch {
	case mode.IsDir():
		entry.Kind = Folder
	case mode.IsRegular():
		entry.Kind = Regular
	default:
		entry.Kind = Special
	}
	return entry
}

func statIn(b backend, path string) Entry {
	mode, err := b.lstat(path)
	if err != nil {
		return Entry{Name: filepath.Base(path)}
	}
	return entryOf(b, Parent(path), filepath.Base(path), mode)
}

func listIn(b backend, dir string) listing {
	found, err := b.list(dir)
	entries := make([]Entry, len(found))
	for i, f := range found {
		entries[i] = entryOf(b, dir, f.name, f.mode)
	}
	slices.SortFunc(entries, inOrder)
	return listing{entries, cause(err)}
}

// readAll reads and closes a stream. Its arguments are the results of opening a file.
func readAll(stream *Stream, err error) *File {
	if err != nil {
		return &File{Err: cause(err)}
	}
	defer func() { _ = stream.Close() }() // it was only read
	data := make([]byte, stream.Size())
	_, err = io.ReadFull(stream, data)
	// Nothing else refers to the bytes, so the text needs no copy.
	return &File{Text: unsafe.String(unsafe.SliceData(data), len(data)), Err: cause(err)}
}

// cause strips the operation and the path, which a finding already shows.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
