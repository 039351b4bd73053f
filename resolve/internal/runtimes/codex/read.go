package codex

import (
	"cmp"

	"skillsp/internal/text"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/frontmatter"
)

func read(r *frontmatter.File) {
	if r.Command {
		readCommand(r)
		return
	}
	r.Name = r.Text("name")
	r.ID = cmp.Or(r.Name, text.Squeeze(r.Stem))
	r.Describe(r.Text("description"))
	switch length := text.CodePoints.Len(r.ID); {
	case length <= engine.MaxNameLength && r.Name != "":
		r.CheckPortableName(r.Name)
	case length > engine.MaxNameLength && r.Name == "":
		r.Drop("name", engine.Note{
			Kind: "field-length", Advice: "Add a shorter name.",
			Cause: "it has no name, and that of its folder is longer than " + text.Count(engine.MaxNameLength, "character"),
		})
	}
	if short := r.Fields.Get("metadata", "short-description"); isCollection(short) {
		note := engine.Note{Kind: "field-type", Cause: "short-description is " + short.Kind.String() + ", not a string", Advice: "Put the value in quotes."}
		if written := r.Doc.Front.Root.Get("metadata", "short-description"); written != nil {
			note.Span = written.Span
		}
		r.Drop("metadata", note)
	}
}
