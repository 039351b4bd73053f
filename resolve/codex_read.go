package resolve

import (
	"cmp"

	"skillsp/internal/text"
)

func readCodex(r *reading) {
	r.name = r.text("name")
	r.id = cmp.Or(r.name, squeeze(r.stem))
	r.describe(r.text("description"))
	switch length := text.CodePoints.Len(r.id); {
	case length <= maxNameLength && r.name != "":
		r.checkPortableName(r.name)
	case length > maxNameLength && r.name == "":
		r.drop("name", Note{
			Kind: "field-length", Advice: "Add a shorter name.",
			Cause: "it has no name, and that of its folder is longer than " + text.Count(maxNameLength, "character"),
		})
	}
	if short := r.fields.Get("metadata", "short-description"); isCollection(short) {
		note := Note{Kind: "field-type", Cause: "short-description is " + short.Kind.String() + ", not a string", Advice: "Put the value in quotes."}
		if written := r.doc.Front.Root.Get("metadata", "short-description"); written != nil {
			note.Span = written.Span
		}
		r.drop("metadata", note)
	}
}
