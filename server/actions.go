package server

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"skillsp/internal/app/ide"
	"skillsp/internal/base/change"
	"skillsp/internal/base/text"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + name

var actionKinds = []protocol.CodeActionKind{
	protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorExtract, protocol.CodeActionKindRefactorRewrite, fixAllKind,
}

func codeAction(st *state, params *protocol.CodeActionParams) (any, error) {
	path, ok := pathOf(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	var actions []protocol.CodeAction
	if wants(params.Context.Only, protocol.CodeActionKindQuickFix) {
		actions = st.quickFixes(path, params.Range)
	}
	actions = append(actions, st.refactorings(path, params)...)
	if wants(params.Context.Only, fixAllKind) {
		actions = append(actions, st.fixAll(path)...)
	}
	if !st.can.actionLiterals {
		return asCommands(actions)
	}
	return actions, nil
}

func (st *state) refactorings(path string, params *protocol.CodeActionParams) (actions []protocol.CodeAction) {
	for _, r := range ide.Refactorings(st.snapshot, path, st.mapper(path).offset(params.Range.Start)) {
		kind := protocol.CodeActionKindRefactorRewrite
		if r.Extracts {
			kind = protocol.CodeActionKindRefactorExtract
		}
		if edit, ok := st.workspaceEdit(r.Set); ok && wants(params.Context.Only, kind) {
			actions = append(actions, protocol.CodeAction{Title: r.Title, Kind: &kind, Edit: edit})
		}
	}
	return actions
}

const applyCommand = name + ".apply"

// asCommands serves a client that takes no edit in an action.
func asCommands(actions []protocol.CodeAction) (all []protocol.Command, _ error) {
	for _, action := range actions {
		edit, err := protocol.Marshal(action.Edit)
		if err != nil {
			return nil, err
		}
		all = append(all, protocol.Command{Title: action.Title, Command: applyCommand, Arguments: []protocol.LSPAny{edit}})
	}
	return all, nil
}

func (s *server) apply(_ *state, edit *protocol.WorkspaceEdit) (*protocol.ApplyWorkspaceEditResult, error) {
	return s.client.ApplyEdit(s.life, &protocol.ApplyWorkspaceEditParams{Edit: *edit})
}

func wants(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool {
		return asked == "" || strings.HasPrefix(string(kind)+".", string(asked)+".")
	})
}

// quickFixes offers the fixes on the selected lines, so that the cursor need
// not be on the fault itself.
func (st *state) quickFixes(path string, selection protocol.Range) (actions []protocol.CodeAction) {
	for _, finding := range st.snapshot.Findings(path) {
		if finding.Path != path {
			continue
		}
		diagnostic := st.diagnostic(finding)
		if diagnostic.Range.End.Line < selection.Start.Line || diagnostic.Range.Start.Line > selection.End.Line {
			continue
		}
		for _, fix := range finding.Fixes {
			if edit, ok := st.workspaceEdit(fix); ok {
				actions = append(actions, protocol.CodeAction{
					Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(fix.Safe),
					Diagnostics: []protocol.Diagnostic{diagnostic}, Edit: edit,
				})
			}
		}
	}
	return actions
}

func (st *state) fixAll(path string) []protocol.CodeAction {
	edits := slices.DeleteFunc(slices.Clone(st.snapshot.FixAll(path)), func(edit text.Edit) bool { return !st.mapper(path).reaches(edit) })
	fix := change.Sure("Fix all that has one right answer", path, edits...)
	edit, ok := st.workspaceEdit(fix)
	if !ok || len(edits) == 0 {
		return nil
	}
	return []protocol.CodeAction{{Title: fix.Title, Kind: new(fixAllKind), Edit: edit}}
}
