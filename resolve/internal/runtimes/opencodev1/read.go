package opencodev1

import (
	"strings"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/runtimes/opencode"
	"skillsp/schema/rule"
)

var reader = &frontmatter.Reader{Parse: parse, Dialect: tree.JSYAML, RefusesNull: true, AllowsEmptyFields: true, Interpret: read}

// parse is the parser of version 2, but its retry misses a fence after a byte-order mark.
func parse(src string, yaml frontmatter.YAML) (*tree.Node, bool) {
	if rest, marked := strings.CutPrefix(src, text.BOM); marked {
		if _, ok := opencode.GrayMatter(rest, yaml); !ok {
			return nil, false
		}
	}
	return opencode.Parse(src, yaml)
}

func read(r *frontmatter.File) {
	if r.Kind("name") == tree.String {
		r.ID = r.Text("name")
	}
	r.Name = r.ID
	r.Describe(r.Text("description"))
	if r.Status == driver.Skipped {
		return
	}
	opencode.CheckDescription(r)
	if strings.TrimSpace(r.ID) == "" {
		note := r.Missing("name")
		note.Impact, note.Effect = driver.Alters, message.New("list this skill without an ID")
		r.NoteOn("name", note)
	}
	if note, manual := manualNote(r.Reading); manual && r.Status == driver.Listed {
		note.Rule = rule.FieldIgnored
		note.Impact = driver.Advice
		note.Advice = message.New("To hide it from the model, deny it under permission.skill in the settings.")
		r.AddNote(note)
	}
}

// manualNote describes the field, if any, by which version 2 hides a skill from the model.
func manualNote(r *driver.Reading) (driver.Note, bool) {
	key, written := driver.ManualKey, driver.ManualKey
	manual, _ := r.Fields.Get(key).Switch()
	if auto, set := r.Fields.Get("metadata", opencode.AutoInvoke).Switch(); set {
		key, written, manual = "metadata", opencode.AutoInvoke, !auto
	}
	if !manual {
		return driver.Note{}, false
	}
	return driver.Note{
		Span: r.KeySpan(key), Effect: message.New("show this skill to the model"), Cause: message.New("it does not read %s", written),
	}, true
}
