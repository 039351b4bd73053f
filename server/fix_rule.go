package server

import (
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"skillsp/analysis/finding"
	"skillsp/analysis/refactor"
	"skillsp/analysis/workspace"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// fixRuleCommand fixes the findings of one rule in the whole workspace. It is a command because that takes a check of
// every file, which must not delay the list of actions.
const fixRuleCommand = name + ".fixRule"

// toReview is the annotation of its edits, for which an editor shows a preview.
const toReview = "to-review"

type ruleChoice struct {
	URI  uri.URI `json:"uri"` // decides which files count, if there is no workspace
	Rule string  `json:"rule"`
}

// previews reports whether the editor asks before it makes an edit that needs confirmation. Any other gets no guesses.
func (can clientFeatures) previews() bool { return can.annotations && can.documentChanges }

// fixRuleActions returns an action for each rule that has a finding to fix among the offers.
func (st *state) fixRuleActions(file uri.URI, offers []offer) (actions []protocol.CodeAction, _ error) {
	var rules []string
	for _, o := range offers {
		_, safe := o.finding.SafeFix()
		_, guess := o.finding.BestGuess()
		if st.can.applyEdit && (safe || guess && st.can.previews()) && st.canMake(o.Set) {
			rules = finding.AppendNew(rules, o.finding.Rule.Name)
		}
	}
	for _, ruleName := range rules {
		argument, err := protocol.Marshal(ruleChoice{file, ruleName})
		if err != nil {
			return nil, err
		}
		title := fixRuleTitle(ruleName)
		actions = append(actions, protocol.CodeAction{
			Title: title, Kind: new(protocol.CodeActionKindQuickFix),
			Command: protocol.Command{Title: title, Command: fixRuleCommand, Arguments: []protocol.LSPAny{argument}},
		})
	}
	return actions, nil
}

func (st *state) canMake(set change.Set) bool {
	_, ok := st.workspaceEdit(set)
	return ok && len(set.Edits) > 0
}

func fixRuleTitle(ruleName string) string {
	return message.New("Fix all %s findings in the workspace", ruleName).String()
}

func (s *server) fixRule(st *state, chosen *ruleChoice) (any, error) {
	if !rule.Exists(chosen.Rule) {
		return nil, refusal(message.New("There is no rule %q.", chosen.Rule))
	}
	st = st.reread()
	path, _ := pathOf(chosen.URI)
	set, left := st.ruleFixes(st.snapshot.Around(path), chosen.Rule)
	if len(left) > 0 {
		s.warn(message.New("These findings have to be fixed one by one: those in %s.", message.AndMore(left, maxPlaces)))
	}
	if len(set.Edits) == 0 {
		if len(left) > 0 {
			return nil, nil
		}
		return nil, refusal(message.New("No %s finding in the workspace can be fixed in this way.", chosen.Rule))
	}
	edit, ok := st.workspaceEdit(set)
	if !ok {
		return nil, refusal(message.New("Cannot make this change: the files have changed since it was offered. Choose it again."))
	}
	title := fixRuleTitle(chosen.Rule)
	if st.can.previews() {
		askToReview(edit, title)
	}
	// An edit that is not applied is no failure: the user may discard the preview.
	_, err := s.client.ApplyEdit(s.life, &protocol.ApplyWorkspaceEditParams{
		Label: &title, Edit: *edit, Metadata: &protocol.WorkspaceEditMetadata{IsRefactoring: new(true)},
	})
	return nil, err
}

// ruleFixes returns the edits for a rule, and the files that are left with a fix that cannot be applied.
func (st *state) ruleFixes(scope workspace.Scope, ruleName string) (set change.Set, left []message.Path) {
	skipped := map[string]bool{}
	allow := func(file string) bool {
		path, inScope := st.pathInEditor(scope, file)
		if inScope && !refactor.IsEditable(st.snapshot, path) {
			skipped[file] = true
		}
		return inScope && !skipped[file]
	}
	var texts map[string]string
	if snapshot := st.snapshot.WithRules([]string{ruleName}); st.can.previews() {
		guessed := snapshot.Guessed(scope.Dirs, allow)
		texts = guessed.Texts
		for file := range guessed.Refused {
			skipped[file] = true
		}
	} else {
		_, texts = snapshot.Fixed(scope.Dirs, allow)
	}
	for file, after := range texts {
		path, _ := st.pathInEditor(scope, file)
		for _, edit := range st.snapshot.EditsTo(path, after) {
			set.Edits = append(set.Edits, change.Edit{Path: path, Edit: edit})
		}
	}
	for _, file := range slices.Sorted(maps.Keys(skipped)) {
		path, _ := st.pathInEditor(scope, file)
		left = append(left, st.snapshot.Site(path).PathOf(path))
	}
	return set, left
}

// pathInEditor returns the path under which the editor knows a real file, and whether the file is in a scope.
func (st *state) pathInEditor(scope workspace.Scope, file string) (string, bool) {
	view := st.snapshot.View
	for _, dir := range scope.Dirs {
		rel, inside := files.Below(view.Real(dir), file)
		if !inside {
			continue
		}
		for _, path := range slices.Sorted(maps.Keys(st.open)) {
			if view.Real(path) == file {
				return path, true
			}
		}
		return filepath.Join(dir, filepath.FromSlash(rel)), true
	}
	return file, false
}

// askToReview makes each text edit need the user's confirmation.
func askToReview(edit *protocol.WorkspaceEdit, label string) {
	edit.ChangeAnnotations = map[protocol.ChangeAnnotationIdentifier]protocol.ChangeAnnotation{
		toReview: {Label: label, NeedsConfirmation: new(true)},
	}
	for _, step := range edit.DocumentChanges {
		if inFile, ok := step.(*protocol.TextDocumentEdit); ok {
			for i, e := range inFile.Edits {
				inFile.Edits[i] = &protocol.AnnotatedTextEdit{TextEdit: *e.(*protocol.TextEdit), AnnotationID: toReview}
			}
		}
	}
}
