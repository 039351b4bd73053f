package resolve

import (
	"strings"

	"skillsp/internal/tree"
)

func readGemini(r *reading) {
	r.describe(r.text("description"))
	if r.kind("name") == tree.String {
		r.id = reserved.Replace(r.text("name"))
	}
	// The line scanner reads the two keys in any letter case.
	for i, n := range r.notes {
		if n.Kind == "key-near-miss" && r.fields.Get(strings.ToLower(n.Span.In(r.doc.Text))) != nil {
			r.notes[i].Impact, r.notes[i].Effect = Advice, "cope with this spelling, though not every runtime does"
		}
	}
	if r.status == Skipped {
		return
	}
	r.checkPortableName(r.text("name"))
	for _, empty := range [][2]string{{"name", "list this skill without an ID"}, {"description", "give the model nothing to choose this skill by"}} {
		if key := empty[0]; strings.TrimSpace(r.text(key)) == "" {
			note := r.missing(key)
			note.Impact, note.Effect = Alters, empty[1]
			r.noteOn(key, note)
		}
	}
	// Other runtimes' fields are no fault, but this one is a safeguard.
	if manual, _ := r.doc.Front.Root.Get(manualKey).Switch(); manual {
		r.note(Note{
			Kind: "field-ignored", Span: r.keySpan(manualKey), Impact: Advice, Effect: "list this skill all the same",
			Cause: "it reads only name and description", Advice: "To keep it from the model, name it in skills.disabled in the settings.",
		})
	}
}
