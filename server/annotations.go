package server

import (
	"cmp"
	"maps"
	"slices"

	"go.lsp.dev/protocol"

	"skillsp/internal/change"
	"skillsp/internal/message"
)

// inDoubt is the annotation of the edits that the user has to confirm.
const inDoubt = "in-doubt"

// addDoubtful adds edits that the editor makes only if the user confirms them.
//
// Each is a step of its own, because Neovim drops a whole step when the user
// declines. The steps of a file go from its end to its start, so their ranges
// are valid whether an editor applies them in turn or all at once.
func (st *state) addDoubtful(edit *protocol.WorkspaceEdit, doubtful []change.Edit) {
	byPath := map[string][]protocol.TextDocumentEditElement{}
	for _, e := range doubtful {
		if m := st.mapper(e.Path); m.reaches(e.Edit) {
			plain := protocol.TextEdit{Range: m.rangeOf(e.Span), NewText: e.New}
			byPath[e.Path] = append(byPath[e.Path], &protocol.AnnotatedTextEdit{TextEdit: plain, AnnotationID: inDoubt})
			edit.ChangeAnnotations = map[protocol.ChangeAnnotationIdentifier]protocol.ChangeAnnotation{
				inDoubt: {Label: message.New("May not refer to the skill").String(), NeedsConfirmation: new(true)},
			}
		}
	}
	var steps []protocol.DocumentChange
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		all, file := byPath[path], st.documentEdit(path, nil).TextDocument
		edit.DocumentChanges = slices.DeleteFunc(edit.DocumentChanges, func(c protocol.DocumentChange) bool {
			step, ok := c.(*protocol.TextDocumentEdit)
			sameFile := ok && step.TextDocument.URI == file.URI
			if sameFile {
				all = append(all, step.Edits...)
			}
			return sameFile
		})
		slices.SortFunc(all, func(a, b protocol.TextDocumentEditElement) int {
			return cmp.Or(cmp.Compare(startOf(b).Line, startOf(a).Line), cmp.Compare(startOf(b).Character, startOf(a).Character))
		})
		for i := range all {
			steps = append(steps, &protocol.TextDocumentEdit{TextDocument: file, Edits: all[i : i+1]})
			file.Version = nil // the first step changes it
		}
	}
	edit.DocumentChanges = append(steps, edit.DocumentChanges...)
}

func startOf(edit protocol.TextDocumentEditElement) (start protocol.Position) {
	switch edit := edit.(type) {
	case *protocol.TextEdit:
		start = edit.Range.Start
	case *protocol.AnnotatedTextEdit:
		start = edit.Range.Start
	}
	return start
}
