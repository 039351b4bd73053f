package server

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/analysis/refactor"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/save"
)

// changeCommand carries out an action that is not safe as one edit of the editor's.
//
// For a new file, an editor creates an empty one and keeps the text in a
// buffer. Its Undo deletes the file at once but restores the other files only
// in their buffers, and its Redo may leave the file empty. So the server writes
// the file first, and never deletes it. Whatever the editor then saves, undoes
// or redoes, the text is on the disk.
//
// A move goes in one edit with all that follows it, so that Undo takes back
// both. An editor that then asks what else has to follow is told that nothing does.
const changeCommand = name + ".change"

func (o offer) needsCommand() bool {
	fillsNewFile := slices.ContainsFunc(o.Creates, func(create change.Create) bool { return create.Text != "" })
	return fillsNewFile || len(o.Moves) > 0 || o.renaming != nil
}

// choice finds an offer again. It has no text, so only what the server offers now is written.
type choice struct {
	URI    uri.URI                 `json:"uri"`
	Range  protocol.Range          `json:"range"`
	Kind   protocol.CodeActionKind `json:"kind"`
	Digest string                  `json:"digest"` // of the title, the new files and the moves
}

func digestOf(set change.Set) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", set.Title.String(), set.Creates, set.Moves)))
}

// editorsPart converts all but the new files.
func (st *state) editorsPart(set change.Set) (*protocol.WorkspaceEdit, bool) {
	set.Creates = nil
	return st.workspaceEdit(set)
}

// withoutExisting leaves out the new files that an earlier run of the action has made.
func (st *state) withoutExisting(set change.Set) change.Set {
	set.Creates = slices.DeleteFunc(slices.Clone(set.Creates), func(create change.Create) bool { return st.snapshot.View.Exists(create.Path) })
	return set
}

func (s *server) carryOut(st *state, chosen *choice) (any, error) {
	st = st.reread()
	offers := st.offers(s.life, chosen.URI, chosen.Range, []protocol.CodeActionKind{chosen.Kind})
	i := slices.IndexFunc(offers, func(o offer) bool { return o.needsCommand() && digestOf(o.Set) == chosen.Digest })
	if i < 0 {
		return nil, refusal(message.New("Cannot make this change: the files have changed since it was offered. Choose it again."))
	}
	set := offers[i].Set
	if len(set.Moves) > 0 && len(set.Edits) == 0 {
		moved, err := refactor.Moved(s.life, st.snapshot, set.Moves)
		if err != nil {
			return nil, err
		}
		if len(moved.NotUTF8) > 0 {
			why := refactor.NotUTF8(st.snapshot, moved.NotUTF8, message.New("Save it as UTF-8."), message.New("Save them as UTF-8."))
			return nil, refusal(message.New("Cannot make this change: %s", why))
		}
		set.Edits = moved.Edits
		s.warnOfUnchanged(st, moved)
	}
	edit, ok := st.editorsPart(set)
	if !ok {
		return nil, refusal(message.New("Cannot make this change: this editor cannot make all of its edits."))
	}
	if renaming := offers[i].renaming; renaming != nil {
		s.settleDoubts(st, edit, *renaming)
	}
	for _, create := range set.Creates {
		if err := writeNew(create); err != nil {
			return nil, refusal(message.New("Cannot create %s: %s.", filepath.Base(create.Path), err))
		}
		s.forget(create.Path)
	}
	if len(set.Edits)+len(set.Moves) == 0 {
		if st.can.showDocument {
			go func() {
				_, _ = s.client.ShowDocument(s.life, &protocol.ShowDocumentParams{URI: uri.File(set.Creates[0].Path), TakeFocus: new(true)})
			}()
		}
		return nil, nil
	}
	for _, move := range set.Moves {
		s.moving.Store(move, true)
		defer s.moving.Delete(move)
	}
	params := &protocol.ApplyWorkspaceEditParams{
		Label:    new(set.Title.String()),
		Edit:     *edit,
		Metadata: &protocol.WorkspaceEditMetadata{IsRefactoring: new(true)},
	}
	result, err := s.client.ApplyEdit(s.life, params)
	if err == nil && orZero(result).Applied {
		return nil, nil
	}
	// The reason is the editor's own text, which may be a sentence already.
	reason := orZero(orZero(result).FailureReason)
	if err != nil {
		reason = err.Error()
	}
	if reason == "" && len(edit.ChangeAnnotations) > 0 {
		return nil, nil // the user has discarded the preview
	}
	if reason == "" {
		return nil, refusal(message.New("Cannot finish this change: the editor did not apply the edits. Choose it again."))
	}
	return nil, refusal(message.New("Cannot finish this change: %s.", strings.TrimSuffix(reason, ".")))
}

// followMoves answers willRenameFiles. A move that carryOut has asked for brought its edits with it.
func (s *server) followMoves(ctx context.Context, st *state, params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	for _, move := range movesOf(params) {
		if _, ours := s.moving.Load(move); ours {
			return nil, nil
		}
	}
	return s.willRenameFiles(ctx, st, params)
}

// writeNew replaces nothing. A file that has the text already stays as it is.
func writeNew(create change.Create) error {
	if _, err := os.Lstat(create.Path); err == nil {
		if files.NewView().Read(create.Path).Text == create.Text {
			return nil
		}
		return fs.ErrExist
	}
	if err := os.MkdirAll(filepath.Dir(create.Path), 0o777); err != nil {
		return err
	}
	return save.File(create.Path, []byte(create.Text))
}
