package server

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// MarkRenamable checks the text that a rename at a place starts from.
func (e *editor) MarkRenamable(place, want string) {
	var got struct{ Placeholder string }
	e.call("textDocument/prepareRename", e.at(place), &got)
	if got.Placeholder != want {
		e.fail("got %q", got.Placeholder)
	}
}

// MarkRename renames what is at a place or, given a reason, expects a refusal with it.
func (e *editor) MarkRename(place, name string, refusal ...string) {
	params := e.at(place)
	params["newName"] = name
	var edit workspaceEdit
	err := e.try("textDocument/rename", params, &edit)
	switch {
	case len(refusal) == 0:
		e.must(err)
		e.apply(edit)
	case err == nil:
		e.fail("got %+v", edit)
	default:
		e.match(err.Error(), refusal)
	}
}

// MarkConfirm renames in an editor that asks about annotated edits, and checks
// the lines that it asks about. As in Neovim, a "no" drops the whole step.
func (e *editor) MarkConfirm(place, name, answer string, lines ...string) {
	params := e.at(place)
	params["newName"] = name
	var raw json.RawMessage
	e.call("textDocument/rename", params, &raw)
	var edit workspaceEdit
	var marks struct {
		ChangeAnnotations map[string]struct{ NeedsConfirmation bool }
		DocumentChanges   []struct {
			Edits []struct{ AnnotationID string }
		}
	}
	e.must(json.Unmarshal(raw, &edit))
	e.must(json.Unmarshal(raw, &marks))
	var asked []string
	for i, step := range edit.DocumentChanges {
		before := len(asked)
		for j, mark := range marks.DocumentChanges[i].Edits {
			if marks.ChangeAnnotations[mark.AnnotationID].NeedsConfirmation {
				asked = append(asked, strings.Split(e.content(step.TextDocument.URI), "\n")[step.Edits[j].Range.Start.Line])
			}
		}
		switch {
		case step.Kind == "rename":
			e.relocate(step.OldURI, step.NewURI)
		case len(asked) == before || answer == "yes":
			e.applyEdits(step.TextDocument.URI, step.Edits)
		}
	}
	if len(asked) != len(lines) {
		e.fail("it asks about %q", asked)
	}
	e.match(strings.Join(asked, "\n"), lines)
}

// MarkDrag moves a file or a folder as an editor's file tree does.
func (e *editor) MarkDrag(from, to string) {
	params := object{"files": []object{{"oldUri": e.uri(from), "newUri": e.uri(to)}}}
	var edit workspaceEdit
	e.call("workspace/willRenameFiles", params, &edit)
	e.apply(edit)
	e.relocate(e.uri(from), e.uri(to))
}

// MarkLeave moves a folder, and leaves its documents open at their old paths, as VS Code may.
func (e *editor) MarkLeave(from, to string) {
	e.must(os.Rename(diskPath(e.uri(from)), diskPath(e.uri(to))))
	e.notify("workspace/didRenameFiles", object{"files": []object{{"oldUri": e.uri(from), "newUri": e.uri(to)}}})
}

// relocate moves a file or a folder, with the buffers in it.
func (e *editor) relocate(from, to string) {
	e.must(os.MkdirAll(filepath.Dir(diskPath(to)), 0o755))
	e.must(os.Rename(diskPath(from), diskPath(to)))
	for file, b := range maps.Clone(e.buffers) {
		if rest, ok := strings.CutPrefix(file, from); ok && (rest == "" || rest[0] == '/') {
			delete(e.buffers, file)
			e.buffers[to+rest] = b
			e.notify("textDocument/didClose", object{"textDocument": object{"uri": file}})
			e.notify("textDocument/didOpen", object{"textDocument": object{"uri": to + rest, "version": b.version, "text": b.text}})
		}
	}
	e.notify("workspace/didRenameFiles", object{"files": []object{{"oldUri": from, "newUri": to}}})
}
