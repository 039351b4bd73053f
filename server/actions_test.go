package server

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

type textEdit struct {
	Range   extent
	NewText string
}

type workspaceEdit struct {
	Changes         map[string][]textEdit
	DocumentChanges []struct {
		Kind, URI, OldURI, NewURI string
		TextDocument              struct {
			URI     string
			Version int
		}
		Edits []textEdit
	}
}

type action struct {
	Title string
	Edit  workspaceEdit
	// For a client that takes only commands.
	Command   any
	Arguments []any
}

func (e *editor) actions(cursor position, kind string) (actions []action) {
	e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": e.file}, "range": extent{cursor, cursor},
		"context": object{"diagnostics": []any{}, "only": []string{kind}},
	}, &actions)
	return actions
}

func (e *editor) offered(place, kind string) (actions []action, titles []string) {
	actions = e.actions(e.at(place)["position"].(position), kind)
	for _, a := range actions {
		titles = append(titles, a.Title)
	}
	return actions, titles
}

// MarkFixes checks that the titles of the quick fixes at a place contain each
// text, and none that starts with "!".
func (e *editor) MarkFixes(place string, wants ...string) {
	_, titles := e.offered(place, "quickfix")
	e.match(strings.Join(titles, "\n"), wants)
}

// MarkFix applies the quick fix at a place whose title starts with a text.
func (e *editor) MarkFix(place, title string) {
	actions, titles := e.offered(place, "quickfix")
	e.choose(actions, titles, title)
}

// MarkRefactorings and MarkRefactor are MarkFixes and MarkFix for refactorings.
func (e *editor) MarkRefactorings(place string, wants ...string) {
	_, titles := e.offered(place, "refactor")
	e.match(strings.Join(titles, "\n"), wants)
}

func (e *editor) MarkRefactor(place, title string) {
	actions, titles := e.offered(place, "refactor")
	e.choose(actions, titles, title)
}

// MarkOffer keeps the refactoring at a place whose title starts with a text, for MarkChoose.
func (e *editor) MarkOffer(place, title string) {
	actions, titles := e.offered(place, "refactor")
	e.offer = e.titled(actions, titles, title)
}

// MarkChoose runs the command of the kept refactoring or, given a reason, expects a refusal with it.
func (e *editor) MarkChoose(refusal ...string) {
	if err := e.run(e.offer); len(refusal) > 0 {
		e.match(fmt.Sprint(err), refusal)
	} else {
		e.must(err)
	}
}

func (e *editor) titled(actions []action, titles []string, title string) action {
	i := slices.IndexFunc(titles, func(got string) bool { return strings.HasPrefix(got, title) })
	if i < 0 {
		e.fail("got %q", titles)
	}
	return actions[i]
}

func (e *editor) choose(actions []action, titles []string, title string) {
	chosen := e.titled(actions, titles, title)
	e.apply(chosen.Edit)
	e.must(e.run(chosen))
}

// run runs an action's command, if it has one, and makes the edits that the server then asks for.
func (e *editor) run(a action) error {
	command, ok := a.Command.(object)
	if !ok {
		command = object{"command": a.Command, "arguments": a.Arguments}
	}
	if a.Command == nil {
		return nil
	}
	earlier := len(e.heard("workspace/applyEdit"))
	if err := e.try("workspace/executeCommand", command, nil); err != nil {
		return err
	}
	for _, raw := range e.heard("workspace/applyEdit")[earlier:] {
		var asked action
		e.must(json.Unmarshal(raw, &asked))
		e.apply(asked.Edit)
	}
	return nil
}

// MarkFixAll does what an editor does to fix the current file on saving it.
func (e *editor) MarkFixAll() {
	actions := e.actions(position{}, "source.fixAll")
	if len(actions) != 1 {
		e.fail("got %+v", actions)
	}
	e.apply(actions[0].Edit)
}

func (e *editor) apply(edit workspaceEdit) {
	for file, edits := range edit.Changes {
		e.applyEdits(file, edits)
	}
	for _, step := range edit.DocumentChanges {
		switch step.Kind {
		case "create":
			e.write(step.URI, "")
		case "rename":
			e.relocate(step.OldURI, step.NewURI)
		default:
			if b := e.buffers[step.TextDocument.URI]; b != nil && b.version != step.TextDocument.Version {
				e.fail("the edit is for version %d, not %d", step.TextDocument.Version, b.version)
			}
			e.applyEdits(step.TextDocument.URI, step.Edits)
		}
	}
}

func (e *editor) applyEdits(file string, edits []textEdit) {
	src := e.content(file)
	slices.SortStableFunc(edits, func(a, b textEdit) int { return e.offset(src, a.Range.Start) - e.offset(src, b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		e.replace(file, e.offset(src, edit.Range.Start), e.offset(src, edit.Range.End), edit.NewText)
	}
}

// MarkNew runs the command that creates a skill, and goes to its file. Given a reason, it expects a refusal.
func (e *editor) MarkNew(request string, refusal ...string) {
	var made []string
	err := e.try("workspace/executeCommand", object{"command": "skillsp.new", "arguments": []any{json.RawMessage(request)}}, &made)
	if len(refusal) > 0 {
		e.match(fmt.Sprint(err), refusal)
		return
	}
	e.must(err)
	e.file = made[0]
}
