package archive

import (
	"archive/tar"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"iter"
	"path"
	"strings"

	"skillsp/internal/message"
)

// Entry is an unpacked file of an archive.
type Entry struct {
	Name    string
	Content *io.SectionReader
}

var (
	errDamaged     = message.Errorf("it is damaged or encrypted")
	errUnpackLimit = message.Errorf("it is too large when unpacked")
	errFormat      = message.Errorf("skillsp cannot unpack its format")
)

// Entries yields the files in a ZIP, tar, gzip or bzip2 file, and nothing for a file that is not an archive. It
// detects the format from the first bytes. It subtracts the size of each file from room, and stops after an error.
func Entries(name string, file *io.SectionReader, room *int64) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		each := func(name string, content io.Reader) bool {
			data, err := io.ReadAll(io.LimitReader(content, *room+1))
			*room -= int64(len(data))
			if *room < 0 {
				err = errUnpackLimit
			} else if err != nil {
				err = errDamaged
			}
			return yield(Entry{name, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))}, err) && err == nil
		}
		if err := eachEntry(name, io.NewSectionReader(file, 0, file.Size()), each); err != nil {
			yield(Entry{}, err)
		}
	}
}

func eachEntry(name string, file *io.SectionReader, each func(string, io.Reader) bool) error {
	head := make([]byte, 512)
	_, _ = file.ReadAt(head, 0) // a shorter file leaves zeros
	has := func(at int, magic string) bool { return bytes.HasPrefix(head[at:], []byte(magic)) }
	unpackedName := strings.TrimSuffix(path.Base(name), path.Ext(name))
	switch {
	case has(0, "PK\x03\x04"):
		return eachInZIP(file, each)
	case has(257, "ustar\x00"), has(257, "ustar  \x00"):
		return eachInTar(file, each)
	case has(0, "\x1f\x8b\x08"):
		content, err := gzip.NewReader(file)
		if err != nil {
			return errDamaged
		}
		each(unpackedName, content)
	case has(0, "BZh") && has(4, "1AY&SY"):
		each(unpackedName, bzip2.NewReader(file))
	case has(0, "\xfd7zXZ\x00"), has(0, "7z\xbc\xaf\x27\x1c"), has(0, "Rar!\x1a\x07"), has(0, "\x28\xb5\x2f\xfd"):
		return errFormat
	}
	return nil
}

func eachInZIP(file *io.SectionReader, each func(string, io.Reader) bool) error {
	entries, err := list(file, file.Size())
	for _, entry := range entries {
		content, err := entry.Open()
		if err != nil {
			return errDamaged
		}
		more := each(strings.ReplaceAll(entry.Name, `\`, "/"), content)
		_ = content.Close()
		if !more {
			break
		}
	}
	return err
}

func eachInTar(file io.Reader, each func(string, io.Reader) bool) error {
	reader := tar.NewReader(file)
	for {
		header, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return errDamaged
		case !each(header.Name, reader):
			return nil
		}
	}
}
