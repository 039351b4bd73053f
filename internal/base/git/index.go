package git

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"

	"skillsp/internal/base/files"
)

// maxIndex is room for about two million files.
const maxIndex = 256 << 20

// Index is the mode of each tracked file and submodule, by its slashed path from the top.
type Index map[string]filemode.FileMode

// Index returns what the repository tracks. The caller must not change it.
func (r *Repository) Index() (Index, error) { return r.index() }

func (r *Repository) readIndex() (Index, error) {
	if r.Dir == "" {
		return nil, nil
	}
	file, err := r.view.Open(files.Child(r.Dir, "index"))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.Is(err, files.ErrNotRegular):
		return nil, files.ErrNotRegular
	case err != nil:
		return nil, err
	}
	defer file.Close()
	switch {
	case file.Size() > maxIndex:
		return nil, fmt.Errorf("it is larger than %d MiB", maxIndex>>20)
	case strings.EqualFold(r.config.values["extensions.objectformat"], "sha256"):
		return nil, errors.New("it uses SHA-256")
	}
	data := make([]byte, file.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	var decoded index.Index
	switch err := index.NewDecoder(bytes.NewReader(data)).Decode(&decoded); {
	case errors.Is(err, index.ErrInvalidChecksum) && bytes.HasSuffix(data, plumbing.ZeroHash[:]): // index.skipHash
	case errors.Is(err, index.ErrUnknownExtension) && r.config.isOn("index.sparse"): // it lacks only what is not checked out
	case errors.Is(err, index.ErrUnknownExtension):
		return nil, errors.New("it is split, or has another extension that skillsp does not know")
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	modes := make(Index, len(decoded.Entries))
	r.blobs = make(map[string]plumbing.Hash, len(decoded.Entries))
	r.sparse = map[string]bool{}
	for _, entry := range decoded.Entries {
		modes[entry.Name], r.blobs[entry.Name] = entry.Mode, entry.Hash
		if entry.SkipWorktree {
			r.sparse[strings.TrimSuffix(entry.Name, "/")] = true
		}
	}
	return modes, nil
}
