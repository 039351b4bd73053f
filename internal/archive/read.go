// Package archive reads and writes ZIP files, within limits and without
// unpacking them. It knows nothing of skills.
package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
)

// The limits of an archive.
const (
	MaxEntries = 5_000
	MaxSize    = 64 << 20 // unpacked

	maxDirectory = 4 << 20 // the bytes of its list of entries
	maxDepth     = 64
)

var (
	errTooMany  = fmt.Errorf("it has more than %s entries", text.Number(MaxEntries))
	errTooLarge = fmt.Errorf("it holds more than %d MiB", MaxSize>>20)
)

// Is reports whether a file is named as an archive.
func Is(file string) bool {
	return slices.Contains([]string{".zip", ".skill"}, strings.ToLower(filepath.Ext(file)))
}

// rationed keeps the library from building a list of millions of entries.
type rationed struct {
	io.ReaderAt
	left int
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= len(p); r.left < 0 {
		return 0, errTooMany
	}
	return r.ReaderAt.ReadAt(p, offset)
}

// Read returns the files of an archive, by their clean, slashed paths. A
// symbolic link is a plain file.
func Read(source io.ReaderAt, size int64) (map[string]*files.File, error) {
	ration := &rationed{source, maxDirectory}
	reader, err := zip.NewReader(ration, size)
	switch {
	case errors.Is(err, errTooMany) || reader != nil && len(reader.File) > MaxEntries:
		return nil, errTooMany
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, errors.New("it is not a ZIP archive, or it is damaged")
	}
	ration.left = 4 * MaxSize
	entries, err := admit(reader.File)
	if err != nil {
		return nil, err
	}
	contents := make(map[string]*files.File, len(entries))
	for name, entry := range entries {
		if contents[name], err = unpack(entry); err != nil {
			return nil, fmt.Errorf("its entry %s is damaged or encrypted: %w", text.Quote(entry.Name), err)
		}
	}
	return contents, nil
}

// admit checks names and sizes before anything is unpacked. The library holds
// each entry to the size that it states.
func admit(all []*zip.File) (map[string]*zip.File, error) {
	entries, room := map[string]*zip.File{}, uint64(MaxSize)
	for _, entry := range all {
		slashed := strings.ReplaceAll(entry.Name, `\`, "/")
		name := path.Clean(slashed)
		switch {
		case path.IsAbs(name) || len(name) > 1 && name[1] == ':' || strings.HasPrefix(name+"/", "../") || strings.Contains(name, "\x00"):
			return nil, fmt.Errorf("its entry %s leads out of the archive", text.Quote(entry.Name))
		case strings.Count(name, "/") > maxDepth:
			return nil, fmt.Errorf("its entry %s lies more than %d folders deep", text.Quote(entry.Name), maxDepth)
		case entry.UncompressedSize64 > room:
			return nil, errTooLarge
		case name != "." && !strings.HasSuffix(slashed, "/") && !entry.Mode().IsDir() && !strings.HasPrefix(name, "__MACOSX/"):
			entries[name] = entry
		}
		room -= entry.UncompressedSize64
	}
	for name := range entries {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if entries[dir] != nil {
				return nil, fmt.Errorf("it has %s both as a file and as a folder", text.Quote(dir))
			}
		}
	}
	return entries, nil
}

func unpack(entry *zip.File) (*files.File, error) {
	if entry.UncompressedSize64 > files.MaxSize {
		return &files.File{Err: files.ErrTooLarge}, nil
	}
	content, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	var out strings.Builder
	out.Grow(int(entry.UncompressedSize64))
	_, err = io.Copy(&out, content)
	return &files.File{Text: out.String()}, err
}
