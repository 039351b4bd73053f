package server

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"

	"skillsp/analysis/refactor"
	"skillsp/internal/change"
	"skillsp/internal/message"
)

func prepareRename(st *state, params *protocol.PrepareRenameParams) (*protocol.PrepareRenamePlaceholder, error) {
	path, offset, ok := st.cursor(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	span, current, err := refactor.Renamable(st.snapshot, path, offset)
	if err != nil {
		return nil, cannotRename(err)
	}
	return &protocol.PrepareRenamePlaceholder{Range: st.mapper(path).rangeOf(span), Placeholder: current}, nil
}

func (s *server) rename(ctx context.Context, st *state, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	st = st.reread()
	path, offset, ok := st.cursor(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	set, err := refactor.Rename(ctx, st.snapshot, path, offset, params.NewName)
	if err != nil {
		return nil, cannotRename(err)
	}
	edit, ok := st.workspaceEdit(set.Set)
	if !ok {
		return nil, refusal(message.New("Cannot rename: the skill's folder or file has to be renamed too, and this editor cannot do that."))
	}
	s.settleDoubts(st, edit, set)
	return edit, nil
}

// settleDoubts adds the uncertain edits if the editor can ask about them, and warns of what stays unchanged.
func (s *server) settleDoubts(st *state, edit *protocol.WorkspaceEdit, set refactor.Renaming) {
	if st.can.previews() {
		st.addDoubtful(edit, set.Uncertain)
		set.Uncertain = nil
	}
	s.warnOfUnchanged(st, set)
}

// cannotRename adds what is particular to an editor to the reason for a refusal.
func cannotRename(cause error) error {
	if link, ok := errors.AsType[refactor.LinkError](cause); ok {
		return refusal(message.New("Cannot rename: %s, and an editor cannot change links.", link))
	}
	switch {
	case errors.Is(cause, refactor.ErrNothingToRename):
		return refusal(message.New("Cannot rename: %s; to rename a bundled file, move it in the editor.", cause))
	case errors.Is(cause, refactor.ErrNamedAfterRoot):
		return refusal(message.New("Cannot rename: %s; rename that outside the editor.", cause))
	default:
		return refusal(message.New("Cannot rename: %s.", cause))
	}
}

func (s *server) willRenameFiles(ctx context.Context, st *state, params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	st = st.reread()
	set, err := refactor.Moved(ctx, st.snapshot, movesOf(params))
	if err != nil {
		return nil, err
	}
	s.warnOfUnchanged(st, set)
	if len(set.Edits) == 0 {
		return nil, nil
	}
	edit, _ := st.workspaceEdit(change.Set{Edits: set.Edits})
	return edit, nil
}

// reread returns the state with the disk as it is now. An edit to a closed file
// has no version to guard it, and the watcher may not yet have told of the last change.
func (st *state) reread() *state {
	if st.snapshot.View.IsCurrent() {
		return st
	}
	fresh := *st
	fresh.snapshot = st.snapshot.Forget()
	return &fresh
}

func movesOf(params *protocol.RenameFilesParams) (moves []change.Move) {
	for _, file := range params.Files {
		from, fromFile := pathOfString(file.OldURI)
		if to, toFile := pathOfString(file.NewURI); fromFile && toFile {
			moves = append(moves, change.Move{From: from, To: to})
		}
	}
	return moves
}
