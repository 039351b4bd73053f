package archive

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path"
	"time"
)

// Member is a file on the disk with its slashed path in an archive.
type Member struct{ Name, Path string }

// Write returns an archive of the members, below a folder if one is named. It
// keeps no time and no mode but "executable", so the same files give the same
// bytes. It also returns their size.
func Write(folder string, members []Member) (data []byte, size int64, err error) {
	if len(members) > MaxEntries {
		return nil, 0, errTooMany
	}
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, member := range members {
		n, err := add(writer, path.Join(folder, member.Name), member.Path, MaxSize-size)
		if err != nil {
			return nil, 0, err
		}
		size += n
	}
	err = writer.Close()
	return out.Bytes(), size, err
}

func add(writer *zip.Writer, name, from string, room int64) (int64, error) {
	file, err := os.Open(from)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	if info.Size() > room {
		return 0, errTooLarge
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	if header.SetMode(0o644); info.Mode()&0o100 != 0 {
		header.SetMode(0o755)
	}
	entry, err := writer.CreateHeader(header)
	if err != nil {
		return 0, err
	}
	return io.CopyN(entry, file, info.Size())
}
