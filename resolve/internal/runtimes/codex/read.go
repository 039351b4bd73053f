package codex

import (
	"cmp"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

func read(r *frontmatter.File) {
	if r.Fields.Get(driver.ManualKey).IsBool(true) {
		r.Own = manualKeyAt(r.KeySpan(driver.ManualKey))
	}
	if r.Command {
		readCommand(r)
		return
	}
	r.Name = r.Text("name")
	r.ID = cmp.Or(r.Name, text.Squeeze(r.Stem))
	r.Describe(r.Text("description"))
	length := text.CodePoints.Len(r.ID)
	switch {
	case length <= driver.MaxNameLength && r.Name != "":
		r.CheckPortableName(r.Name)
	case length > driver.MaxNameLength && r.Name == "":
		r.Drop("name", driver.Note{
			Rule: rule.FieldLength, Advice: message.New("Add a shorter name."),
			Cause: message.New("it has no name, and its folder's name is longer than %s", message.Count(driver.MaxNameLength, "character")),
		})
	}
	if short := r.Fields.Get("metadata", "short-description"); isCollection(short) {
		note := driver.Note{
			Rule: rule.FieldType, Cause: message.New("short-description is %s, not a string", short.Kind.Message()),
			Advice: message.New("Put the value in quotes."),
		}
		if written := r.Doc.Front.Root.Get("metadata", "short-description"); written != nil {
			note.Span = written.Span
		}
		r.Drop("metadata", note)
	}
}
