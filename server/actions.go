package server

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"skillsp/internal/change"
	"skillsp/internal/text"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + name

var actionKinds = []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, fixAllKind}

func codeAction(st *state, params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	path, ok := pathOf(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	var actions []protocol.CodeAction
	if wants(params.Context.Only, protocol.CodeActionKindQuickFix) {
		actions = st.quickFixes(path, params.Range)
	}
	if wants(params.Context.Only, fixAllKind) {
		actions = append(actions, st.fixAll(path)...)
	}
	return actions, nil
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
