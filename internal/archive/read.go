// Package archive reads and writes ZIP files, within limits and without
// unpacking them. It knows nothing about skills.
package archive

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// The limits of an archive.
const (
	MaxEntries = 5_000
	MaxSize    = 64 << 20 // unpacked

	maxDirectory = 4 << 20 // the size of its list of entries, in bytes
	maxDepth     = 64
)

var (
	errTooMany  = message.Errorf("it has more than %s entries", message.Number(MaxEntries))
	errTooLarge = message.Errorf("it contains more than %d MiB", MaxSize>>20)
)

// Is reports whether a file has the extension of an archive.
func Is(file string) bool {
	return slices.Contains([]string{".zip", ".skill"}, strings.ToLower(filepath.Ext(file)))
}

// limitedReader stops the ZIP library from building a list of millions of entries.
type limitedReader struct {
	io.ReaderAt
	left int
}

func (r *limitedReader) ReadAt(p []byte, offset int64) (int, error) {
	r.left -= len(p)
	if r.left < 0 {
		return 0, errTooMany
	}
	return r.ReaderAt.ReadAt(p, offset)
}

// Read returns the files of an archive, keyed by their clean, slash-separated paths. A symbolic link becomes a
// plain file. Files larger than [files.MaxSize] are unpacked from the source only when they are opened.
func Read(source io.ReaderAt, size int64) (files.Tree, error) {
	entries, err := list(source, size)
	if err != nil {
		return nil, err
	}
	contents, _, err := read(entries, false)
	return contents, err
}

// ReadWhole is like Read, but for a review: it keeps links as links, and keeps the __MACOSX folder. It also
// returns the names that several entries share. The tree contains the last entry with each name.
func ReadWhole(source io.ReaderAt, size int64) (_ files.Tree, repeated []string, _ error) {
	entries, err := list(source, size)
	if err != nil {
		return nil, nil, err
	}
	return read(entries, true)
}

func list(source io.ReaderAt, size int64) ([]*zip.File, error) {
	limited := &limitedReader{source, maxDirectory}
	reader, err := zip.NewReader(limited, size)
	switch {
	case errors.Is(err, errTooMany) || reader != nil && len(reader.File) > MaxEntries:
		return nil, errTooMany
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, message.Errorf("it is not a ZIP archive, or it is damaged")
	}
	limited.left = 4 * MaxSize
	return reader.File, nil
}

func read(all []*zip.File, whole bool) (_ files.Tree, repeated []string, _ error) {
	entries, repeated, err := checkEntries(all, whole)
	if err != nil {
		return nil, nil, err
	}
	contents := make(files.Tree, len(entries))
	for name, entry := range entries {
		node, err := nodeOf(entry)
		if err != nil {
			return nil, nil, message.Errorf("its entry %s is damaged or encrypted: %w", text.Quote(entry.Name), err)
		}
		if whole {
			node.Mode |= entry.Mode() & fs.ModeSymlink
		}
		contents[name] = node
	}
	return contents, repeated, nil
}

// checkEntries checks names and sizes before anything is unpacked. The ZIP library does not let an entry unpack to
// more than its declared size.
func checkEntries(all []*zip.File, whole bool) (_ map[string]*zip.File, repeated []string, _ error) {
	entries, room := map[string]*zip.File{}, uint64(MaxSize)
	for _, entry := range all {
		slashed := strings.ReplaceAll(entry.Name, `\`, "/")
		name := path.Clean(slashed)
		isAbsolute := path.IsAbs(name) || len(name) > 1 && name[1] == ':'
		isFile := name != "." && !strings.HasSuffix(slashed, "/") && (whole && entry.UncompressedSize64 > 0 || !entry.Mode().IsDir())
		isWanted := whole || !strings.HasPrefix(name, "__MACOSX/")
		switch {
		case isAbsolute || strings.HasPrefix(name+"/", "../") || strings.Contains(name, "\x00"):
			return nil, nil, message.Errorf("its entry %s leads out of the archive", text.Quote(entry.Name))
		case strings.Count(name, "/") > maxDepth:
			return nil, nil, message.Errorf("its entry %s is more than %d folders deep", text.Quote(entry.Name), maxDepth)
		case entry.UncompressedSize64 > room:
			return nil, nil, errTooLarge
		case isFile && isWanted:
			if entries[name] != nil {
				repeated = append(repeated, name)
			}
			entries[name] = entry
		}
		room -= entry.UncompressedSize64
	}
	for name := range entries {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if entries[dir] != nil {
				return nil, nil, message.Errorf("it has %s both as a file and as a folder", text.Quote(dir))
			}
		}
	}
	return entries, repeated, nil
}

// nodeOf immediately unpacks an entry that is small enough to be checked, so that a damaged entry makes the whole
// archive fail.
func nodeOf(entry *zip.File) (node files.Node, err error) {
	node = files.Node{Mode: entry.Mode().Perm(), Size: int64(entry.UncompressedSize64)}
	node.Content = sync.OnceValues(func() (string, error) { return unpack(entry) })
	if node.Size <= files.MaxSize {
		_, err = node.Content()
	}
	return node, err
}

func unpack(entry *zip.File) (string, error) {
	content, err := entry.Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	var out strings.Builder
	out.Grow(int(entry.UncompressedSize64))
	_, err = io.Copy(&out, content)
	return out.String(), err
}
