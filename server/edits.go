package server

import (
	"errors"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/analysis/refactor"
	"skillsp/internal/change"
	"skillsp/internal/files"
)

// workspaceEdit converts a change, if the editor can make all of it without harm.
func (st *state) workspaceEdit(set change.Set) (*protocol.WorkspaceEdit, bool) {
	if len(set.Creates) > 0 && !slices.Contains(st.can.operations, protocol.ResourceOperationKindCreate) ||
		len(set.Moves) > 0 && !slices.Contains(st.can.operations, protocol.ResourceOperationKindRename) {
		return nil, false
	}
	edits := map[string][]protocol.TextEdit{}
	for _, edit := range set.Edits {
		m := st.mapper(edit.Path)
		changedOnDisk := errors.Is(st.file(edit.Path).Err, files.ErrChanged)
		if changedOnDisk || !m.reaches(edit.Edit) || edits[edit.Path] == nil && !refactor.IsEditable(st.snapshot, edit.Path) {
			return nil, false
		}
		edits[edit.Path] = append(edits[edit.Path], protocol.TextEdit{Range: m.rangeOf(edit.Span), NewText: edit.New})
	}
	if !st.can.documentChanges {
		changes := map[uri.URI][]protocol.TextEdit{}
		for path := range edits {
			changes[st.uriOf(path)] = edits[path]
		}
		return &protocol.WorkspaceEdit{Changes: changes}, true
	}

	var steps []protocol.DocumentChange
	for _, create := range set.Creates {
		steps = append(steps, &protocol.CreateFile{Kind: "create", URI: uri.File(create.Path)})
		if create.Text != "" {
			steps = append(steps, st.documentEdit(create.Path, []protocol.TextEdit{{NewText: create.Text}}))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		steps = append(steps, st.documentEdit(path, edits[path]))
	}
	for _, move := range set.Moves {
		steps = append(steps, &protocol.RenameFile{Kind: "rename", OldURI: st.uriOf(move.From), NewURI: uri.File(move.To)})
	}
	return &protocol.WorkspaceEdit{DocumentChanges: steps}, true
}

func (st *state) documentEdit(path string, edits []protocol.TextEdit) *protocol.TextDocumentEdit {
	step := &protocol.TextDocumentEdit{}
	step.TextDocument.URI = st.uriOf(path)
	if doc, open := st.open[path]; open {
		step.TextDocument.Version = &doc.version
	}
	for i := range edits {
		step.Edits = append(step.Edits, &edits[i])
	}
	return step
}
