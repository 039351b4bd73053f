package archive

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"time"

	"skillsp/internal/files"
	"skillsp/internal/git"
)

// Member is a file of a view, with its slash-separated path in an archive.
type Member struct{ Name, Path string }

// Write returns an archive of the members and their total size. If folder is not empty, they are put in that
// folder. It stores no timestamps and no mode except "executable", so the same files always give the same bytes.
func Write(view *files.View, folder string, members []Member) (data []byte, size int64, err error) {
	if len(members) > MaxEntries {
		return nil, 0, errTooMany
	}
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, member := range members {
		n, err := add(writer, view, path.Join(folder, member.Name), member.Path, MaxSize-size)
		if err != nil {
			return nil, 0, err
		}
		size += n
	}
	err = writer.Close()
	return out.Bytes(), size, err
}

func add(writer *zip.Writer, view *files.View, name, from string, room int64) (int64, error) {
	file, err := view.Open(from)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if file.Size() > room {
		return 0, errTooLarge
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(0o644)
	executable, known := git.IsExecutable(view, from)
	if executable || !known && view.IsExecutable(from) {
		header.SetMode(0o755)
	}
	entry, err := writer.CreateHeader(header)
	if err != nil {
		return 0, err
	}
	return io.CopyN(entry, file, file.Size())
}
