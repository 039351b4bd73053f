package publish

import (
	"io"

	"skillsp/internal/archive"
	"skillsp/internal/keys"
	"skillsp/internal/message"
)

// maxArchiveDepth is the number of nested archives that are opened.
const maxArchiveDepth = 4

var errTooDeep = message.Errorf("its archives are nested too deeply")

// secretIn returns a clause about the first secret in a file, or the zero message if there is no secret.
func secretIn(name string, file *io.SectionReader) (message.Message, error) {
	search := search{bytesLeft: 4 * archive.MaxSize}
	return search.file(name, file, 0)
}

// search looks through one file, and through the files in it if it is an archive.
type search struct {
	bytesLeft int64 // the bytes that may still be unpacked
}

func (s *search) file(name string, file *io.SectionReader, depth int) (message.Message, error) {
	if keys.IsStore(name) && file.Size() > 0 {
		return message.New("it is a credentials file"), nil
	}
	if found := s.archive(name, file, depth); !found.IsZero() {
		return found, nil
	}
	found, err := keys.InStream(name, io.NewSectionReader(file, 0, file.Size()))
	switch {
	case len(found) == 0:
		return message.Message{}, err
	case found[0].Line == 0:
		return found[0].Likeness(message.New("it")), nil
	}
	clause := found[0].Likeness(message.New("something in line %s", message.Number(found[0].Line)))
	if len(found) > 1 {
		clause = message.New("%s (the first of %s)", clause, message.Number(len(found)))
	}
	return clause, nil
}

// archive finds nothing in a file that is not an archive. An entry that it cannot open counts as a secret.
func (s *search) archive(name string, file *io.SectionReader, depth int) message.Message {
	for entry, err := range archive.Entries(name, file, &s.bytesLeft) {
		if err == nil && depth == maxArchiveDepth {
			err = errTooDeep
		}
		var found message.Message
		if err == nil {
			found, err = s.file(entry.Name, entry.Content, depth+1)
		}
		if err != nil {
			return message.New("it cannot be searched for keys, because %s", err)
		}
		if !found.IsZero() {
			return message.New("%s: %s", entry.Name, found)
		}
	}
	return message.Message{}
}
