package publish

import (
	"errors"
	"io"

	"skillsp/internal/archive"
	"skillsp/internal/keys"
	"skillsp/internal/text"
)

// deepestArchive is the number of archives in one another that are opened.
const deepestArchive = 4

var errTooDeep = errors.New("its archives are nested too deeply")

// secretIn returns a clause about the first secret in a file, or "" if it has none.
func secretIn(name string, file *io.SectionReader) (string, error) {
	search := search{room: 4 * archive.MaxSize}
	return search.file(name, file, 0)
}

// search looks through one file, and through the files in it if it is an archive.
type search struct {
	room int64 // the bytes that may still be unpacked
}

func (s *search) file(name string, file *io.SectionReader, depth int) (string, error) {
	if keys.IsStore(name) && file.Size() > 0 {
		return "it is a file for credentials", nil
	}
	if found := s.archive(name, file, depth); found != "" {
		return found, nil
	}
	found, err := keys.InStream(name, io.NewSectionReader(file, 0, file.Size()))
	switch {
	case len(found) == 0:
		return "", err
	case found[0].Line == 0:
		return "it " + found[0].Likeness(), nil
	}
	clause := "something in line " + text.Number(found[0].Line) + " " + found[0].Likeness()
	if len(found) > 1 {
		clause += " (the first of " + text.Number(len(found)) + ")"
	}
	return clause, nil
}

// archive finds nothing in a file that is no archive. What it cannot open counts as a secret.
func (s *search) archive(name string, file *io.SectionReader, depth int) string {
	for entry, err := range archive.Entries(name, file, &s.room) {
		if err == nil && depth == deepestArchive {
			err = errTooDeep
		}
		found := ""
		if err == nil {
			found, err = s.file(entry.Name, entry.Content, depth+1)
		}
		if err != nil {
			return "it cannot be searched for keys, as " + err.Error()
		}
		if found != "" {
			return entry.Name + ": " + found
		}
	}
	return ""
}
