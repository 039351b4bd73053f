package opencode

import (
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

// CheckDescription hides a skill that has no description, and notes an empty one.
func CheckDescription(r *frontmatter.File) {
	switch {
	case r.Fields.Get("description") == nil:
		note := r.Missing("description")
		r.LowerStatus(driver.Hidden, note.Cause)
		note.Impact, note.Effect = driver.Drops, message.New("never show this skill to the model")
		r.ReplaceNote("description", note)
	case r.Status == driver.Listed && strings.TrimSpace(r.Description) == "":
		note := r.Missing("description")
		note.Impact, note.Effect = driver.Alters, message.New("give the model no description to choose this skill by")
		r.NoteOn("description", note)
	}
}

// AutoInvoke is the key in metadata that hides a skill from the model.
const AutoInvoke = "opencode/autoinvoke"

func read(r *frontmatter.File) {
	r.Name = r.ID
	if r.Kind("name") == tree.String {
		r.Name = r.Text("name")
	}
	r.Describe(r.Text("description"))
	manual, _ := r.Fields.Get(driver.ManualKey).Switch()
	auto, autoSet := r.Fields.Get("metadata", AutoInvoke).Switch()
	switch {
	case autoSet && !auto:
		r.LowerStatus(driver.Hidden, message.New("metadata sets %s to false", AutoInvoke))
	case manual && !autoSet:
		r.LowerStatus(driver.Hidden, driver.ManualOnly)
	default:
		CheckDescription(r)
	}
	if pair, ok := r.Doc.Front.Root.Pair(AutoInvoke); ok {
		note := driver.Note{
			Rule: rule.FieldIgnored, Impact: driver.Alters, Effect: message.New("ignore %s", AutoInvoke),
			Cause: message.New("it works only under metadata"), Advice: message.New("Move it there."),
		}
		if r.Doc.Front.Root.Get("metadata") == nil && r.Doc.Front.Root.Style == tree.Plain {
			nest := text.Edit{Span: text.At(pair.Key.Span.Start), New: "metadata:" + text.EOL(r.Doc.Text) + "  "}
			note.Fixes = []change.Set{change.Guess(message.New("Move it under metadata"), r.Path, nest)}
		}
		r.NoteKey(AutoInvoke, note)
	}
	if manual && auto {
		r.NoteKey(driver.ManualKey, driver.Note{
			Rule: rule.FieldIgnored, Impact: driver.Alters, Effect: message.New("still list this skill"),
			Cause: message.New("metadata sets %s to true", AutoInvoke), Advice: message.New("Keep one."),
		})
	}
}
