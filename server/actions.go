package server

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/analysis/finding"
	"skillsp/analysis/refactor"
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + name

var actionKinds = []protocol.CodeActionKind{
	protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorExtract, protocol.CodeActionKindRefactorRewrite, fixAllKind,
}

// offer is a change that the user may choose at a place.
type offer struct {
	change.Set
	kind    protocol.CodeActionKind
	solves  []protocol.Diagnostic
	finding finding.Finding // for a quick fix
	// renaming is set for a rename, which may have more edits to confirm, and places to warn of.
	renaming *refactor.Renaming
}

func (s *server) codeAction(ctx context.Context, st *state, params *protocol.CodeActionParams) (any, error) {
	var actions []protocol.CodeAction
	offers := st.offers(ctx, params.TextDocument.URI, params.Range, params.Context.Only)
	if params.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic { // an editor asks whenever the cursor moves
		s.warnOfOtherEncodings(st, offers)
	}
	for _, o := range offers {
		action := protocol.CodeAction{Title: o.Title.String(), Kind: &o.kind, Diagnostics: o.solves}
		if o.kind == protocol.CodeActionKindQuickFix {
			action.IsPreferred = &o.Safe
		}
		if st.can.applyEdit && o.needsCommand() {
			if _, ok := st.editorsPart(o.Set); !ok {
				continue
			}
			argument, err := protocol.Marshal(choice{params.TextDocument.URI, params.Range, o.kind, digestOf(o.Set)})
			if err != nil {
				return nil, err
			}
			action.Command = protocol.Command{Title: o.Title.String(), Command: changeCommand, Arguments: []protocol.LSPAny{argument}}
		} else if edit, ok := st.workspaceEdit(st.withoutExisting(o.Set)); ok {
			action.Edit = edit
		} else {
			continue
		}
		actions = append(actions, action)
	}
	forRules, err := st.fixRuleActions(params.TextDocument.URI, offers)
	if err != nil {
		return nil, err
	}
	actions = append(actions, forRules...)
	if !st.can.actionLiterals {
		return asCommands(actions)
	}
	return actions, nil
}

func (st *state) offers(ctx context.Context, file uri.URI, selection protocol.Range, only []protocol.CodeActionKind) (offers []offer) {
	path, ok := pathOf(file)
	if !ok {
		return nil
	}
	if wants(only, protocol.CodeActionKindQuickFix) {
		offers = st.quickFixes(ctx, path, selection)
	}
	for _, r := range refactor.Refactorings(ctx, st.snapshot, path, st.requestMapper(path).offset(selection.Start)) {
		kind := protocol.CodeActionKindRefactorRewrite
		if r.Extracts {
			kind = protocol.CodeActionKindRefactorExtract
		}
		if wants(only, kind) {
			offers = append(offers, offer{Set: r.Set, kind: kind})
		}
	}
	if wants(only, fixAllKind) {
		offers = append(offers, st.fixAll(path)...)
	}
	return offers
}

const applyCommand = name + ".apply"

// asCommands serves a client that takes no edit in an action.
func asCommands(actions []protocol.CodeAction) (all []protocol.Command, _ error) {
	for _, action := range actions {
		if action.Edit == nil {
			all = append(all, action.Command)
			continue
		}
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
// not be on the problem itself.
func (st *state) quickFixes(ctx context.Context, path string, selection protocol.Range) (offers []offer) {
	for _, f := range st.snapshot.Findings(path) {
		if f.Path != path {
			continue
		}
		diagnostic := st.diagnostic(f)
		if diagnostic.Range.End.Line < selection.Start.Line || diagnostic.Range.Start.Line > selection.End.Line {
			continue
		}
		solves := []protocol.Diagnostic{diagnostic}
		for _, set := range refactor.RenamingsFor(ctx, st.snapshot, f) {
			if !slices.ContainsFunc(offers, func(o offer) bool { return o.Title == set.Title }) {
				offers = append(offers, offer{Set: set.Set, kind: protocol.CodeActionKindQuickFix, solves: solves, renaming: &set})
			}
		}
		for _, fix := range f.Fixes {
			offers = append(offers, offer{Set: fix, kind: protocol.CodeActionKindQuickFix, solves: solves, finding: f})
		}
	}
	return offers
}

func (st *state) fixAll(path string) []offer {
	edits := slices.DeleteFunc(slices.Clone(st.snapshot.FixAll(path)), func(edit text.Edit) bool { return !st.mapper(path).reaches(edit) })
	if len(edits) == 0 {
		return nil
	}
	return []offer{{Set: change.Sure(message.New("Apply all fixes that have one right answer"), path, edits...), kind: fixAllKind}}
}
