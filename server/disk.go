package server

import (
	"path/filepath"

	"go.lsp.dev/protocol"

	"skillsp/analysis/workspace"
	"skillsp/internal/change"
	"skillsp/internal/files"
)

// event is a change on the disk, at a path whose folder is real.
type event struct {
	path        string
	comesOrGoes bool
}

// isOutdatedBy reports whether an event touches an answer, or may bring a skill.
// Most events, such as those of a build or in the home folder, do neither.
func (st *state) isOutdatedBy(e event) bool {
	view := st.snapshot.View
	if _, open := st.open[e.path]; open || view.Outdated(e.path, e.comesOrGoes) {
		return true
	}
	return e.comesOrGoes && view.WasWalked(files.Parent(e.path)) &&
		(workspace.MayChangeScan(e.path) || isFolder(e.path))
}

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

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	var paths []string
	st, disk := s.current.Load(), files.NewView()
	for _, changed := range params.Changes {
		if path, ok := pathOf(changed.URI); ok {
			// The editor spells a path as the user opened it.
			resolved := files.Child(disk.Real(files.Parent(path)), filepath.Base(path))
			// The type of an event says little: editors report as changed a new
			// file that is written at once, and a folder that is replaced.
			entry := disk.Stat(resolved)
			stays := entry.Kind == files.Regular && !entry.Link && st.snapshot.View.HasListed(files.Parent(resolved), entry)
			if st.isOutdatedBy(event{resolved, !stays}) {
				paths = append(paths, path)
			}
		}
	}
	s.forget(paths...)
	return nil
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
