package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"unsafe"

	"skillsp/internal/memo"
)

// MaxSize is the size of the largest file that is read, in bytes.
const MaxSize = 2 << 20

// Reasons for which a file that exists is not read.
var (
	ErrTooLarge   = fmt.Errorf("it is larger than %d MiB", MaxSize>>20)
	ErrNotRegular = errors.New("it is not a regular file")
	ErrDangling   = errors.New("it is a link to nothing")
)

// Kind says what a path leads to, after following links.
type Kind int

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

// File is one version of a file's content.
type File struct {
	Text string
	Err  error // why it could not be read, without the path
	// Buffer marks a version that a later view with the same Layout may replace.
	Buffer bool
	// Derived holds what was computed from Text alone, such as its parse, for
	// as long as this version is current.
	Derived memo.Shelf
}

type listing struct {
	entries []Entry // sorted by name
	err     error
}

func entryOf(dir, name string, mode fs.FileMode) Entry {
	entry := Entry{Name: name, Link: mode&fs.ModeSymlink != 0}
	if entry.Link {
		target, err := os.Stat(Child(dir, name))
		if err != nil {
			return entry
		}
		mode = target.Mode()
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

func statDisk(path string) Entry {
	info, err := os.Lstat(path)
	if err != nil {
		return Entry{Name: filepath.Base(path)}
	}
	return entryOf(Parent(path), filepath.Base(path), info.Mode())
}

func listDisk(dir string) listing {
	found, err := os.ReadDir(dir)
	entries := make([]Entry, len(found))
	for i, f := range found {
		entries[i] = entryOf(dir, f.Name(), f.Type())
	}
	return listing{entries, cause(err)}
}

func readDisk(path string) *File {
	// The file may have become a pipe by now, and opening that would wait for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return &File{Err: cause(err)}
	}
	defer func() { _ = file.Close() }() // it was only read
	switch info, err := file.Stat(); {
	case err != nil:
		return &File{Err: cause(err)}
	case !info.Mode().IsRegular():
		return &File{Err: ErrNotRegular}
	case info.Size() > MaxSize:
		return &File{Err: ErrTooLarge}
	default:
		data := make([]byte, info.Size())
		_, err := io.ReadFull(file, data)
		// Nothing else holds the bytes, so the text needs no copy.
		return &File{Text: unsafe.String(unsafe.SliceData(data), len(data)), Err: cause(err)}
	}
}

// cause strips the operation and the path, which a finding already shows.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
