package gemini

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/rule"
)

func read(r *frontmatter.File) {
	r.Describe(r.Text("description"))
	if r.Kind("name") == tree.String {
		r.ID = frontmatter.ReservedToHyphens.Replace(r.Text("name"))
	}
	// The line scanner reads the two keys in any letter case.
	for i, n := range r.Notes {
		isMisspelled := n.Rule == rule.KeyNearMiss && n.Habit == ""
		if isMisspelled && r.Fields.Get(strings.ToLower(n.Span.In(r.Doc.Text))) != nil {
			r.Notes[i].Impact = driver.Advice
			r.Notes[i].Effect = message.New("accept this spelling, though not every runtime does")
		}
	}
	if r.Status == driver.Skipped {
		return
	}
	r.CheckPortableName(r.Text("name"))
	noteEmpty := func(key string, effect message.Message) {
		if strings.TrimSpace(r.Text(key)) == "" {
			note := r.Missing(key)
			note.Impact, note.Effect = driver.Alters, effect
			r.NoteOn(key, note)
		}
	}
	noteEmpty("name", message.New("list this skill without an ID"))
	noteEmpty("description", message.New("give the model no description to choose this skill by"))
	// Other runtimes' fields are not a problem, but this one is a safeguard.
	if manual, _ := r.Doc.Front.Root.Get(driver.ManualKey).Switch(); manual {
		r.AddNote(driver.Note{
			Rule: rule.FieldIgnored, Span: r.KeySpan(driver.ManualKey), Impact: driver.Advice, Effect: message.New("still list this skill"),
			Cause:  message.New("it reads only name and description"),
			Advice: message.New("To hide it from the model, name it in skills.disabled in the settings."),
		})
	}
}
