package server

import "encoding/json"

// MarkPreviewed checks that each edit in the server's last workspace/applyEdit needs confirmation.
func (e *editor) MarkPreviewed() {
	var asked struct {
		Edit struct {
			ChangeAnnotations map[string]struct{ NeedsConfirmation bool }
			DocumentChanges   []struct {
				Edits []struct{ AnnotationID string }
			}
		}
	}
	heard := e.heard("workspace/applyEdit")
	last := heard[len(heard)-1]
	e.must(json.Unmarshal(last, &asked))
	for _, step := range asked.Edit.DocumentChanges {
		for _, edit := range step.Edits {
			if !asked.Edit.ChangeAnnotations[edit.AnnotationID].NeedsConfirmation {
				e.fail("got %s", last)
			}
		}
	}
}
