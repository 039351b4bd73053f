package server

import (
	"go.lsp.dev/protocol"

	"skillsp/internal/change"
	"skillsp/internal/files"
)

// forget has the snapshot look again at paths that changed on the disk.
func (s *server) forget(paths ...string) {
	if len(paths) == 0 {
		return
	}
	defer s.refetch.raise()
	s.update(func(st *state) {
		st.snapshot = st.snapshot.Forget(paths...)
		st.nonEditChanges++
		// Through links, a path of any spelling may have changed an open file.
		disk := files.NewView()
		for path, doc := range st.open {
			if now := readSaved(disk, path); now != doc.file {
				doc.file = now
				st.store(path, doc)
			}
		}
	})
}

func (s *server) didRenameFiles(params *protocol.RenameFilesParams) error {
	var paths []string
	moves := movesOf(params)
	for _, move := range moves {
		paths = append(paths, move.From, move.To)
	}
	s.forget(paths...)
	s.update(func(st *state) {
		for _, move := range moves {
			st.followMove(move)
		}
	})
	return nil
}

// followMove sets aside the documents whose files have left, until they change or come back.
// VS Code never closes one that it has moved without showing it.
func (st *state) followMove(move change.Move) {
	for path, doc := range st.open {
		if files.Within(move.From, path) && doc.file.missing {
			doc.movedAway = true
			st.store(path, doc)
		} else if doc.movedAway && files.Within(move.To, path) {
			doc.movedAway = false
			st.store(path, doc)
		}
	}
}
