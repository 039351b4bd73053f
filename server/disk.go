package server

import (
	"slices"

	"go.lsp.dev/protocol"

	"skillsp/internal/files"
)

// forget has the snapshot look again at paths that changed on the disk.
func (s *server) forget(paths ...string) {
	if len(paths) == 0 {
		return
	}
	defer s.saved.raise()
	s.update(func(st *state) {
		st.snapshot = st.snapshot.Forget(paths...)
		st.upheavals++
		for path, doc := range st.open {
			touched := slices.ContainsFunc(paths, func(changed string) bool { return files.Within(changed, path) })
			if touched && doc.hiddenBOM != hidesBOM(path, doc.text) {
				doc.hiddenBOM = !doc.hiddenBOM
				st.store(path, doc)
			}
		}
	})
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	var paths []string
	for _, event := range params.Changes {
		if path, ok := pathOf(event.URI); ok {
			paths = append(paths, path)
		}
	}
	s.forget(paths...)
	return nil
}

func (s *server) didRenameFiles(params *protocol.RenameFilesParams) error {
	var paths []string
	for _, move := range movesOf(params) {
		paths = append(paths, move.From, move.To)
	}
	s.forget(paths...)
	return nil
}
