package nexent

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/schema/parameters"
	"skillsp/schema/rule"
)

// The steps that can reject an upload for its SKILL.md, as the effects of notes.
var (
	inForm     = message.New("reject the upload in its web form")
	inBackend  = message.New("reject the upload in its backend")
	inDatabase = message.New("reject the upload in its database")
)

var reader = &frontmatter.Reader{
	Parse: parse, Dialect: tree.YAML11, Unit: text.CodePoints, StrictUTF8: true, AllowsEmptyFields: true,
	OwnFields: []string{"name", "allowed-tools"}, Interpret: interpret,
}

func reject(r *driver.Reading, step message.Message, note driver.Note) {
	note.Impact, note.Effect = driver.Drops, step
	r.LowerStatus(driver.Skipped, note.Cause)
	r.AddNote(note)
}

// read takes a file through the form, the backend and the database.
func read(r *driver.Reading) {
	reader.Read(r)
	f := readForm(r.Doc.Text)
	note, explained := f.refusal(r)
	// A problem that every reader has stops the upload at the first step that finds it.
	shared := f.refused != "" && !explained
	for i, n := range r.Notes {
		switch {
		case n.Effect != driver.SkipEffect:
		case n.Rule == rule.FieldLength:
			r.Notes[i].Effect = inDatabase
		case shared:
			r.Notes[i].Effect, r.Notes[i].Impact = inForm, driver.Drops
		default:
			r.Notes[i].Effect, r.Notes[i].Impact = inBackend, driver.Drops
		}
	}
	switch {
	case explained:
		r.Notes = slices.DeleteFunc(r.Notes, func(n driver.Note) bool { return n.Rule == note.Rule && n.Span == r.Doc.ValueSpan(f.refused) })
		reject(r, inForm, note)
	case shared && !slices.ContainsFunc(r.Notes, func(n driver.Note) bool { return n.Effect == inForm }):
		reject(r, inForm, driver.Note{
			Rule: rule.FieldMissing, Span: r.Doc.ValueSpan(f.refused), Cause: message.New("the form finds no %s", f.refused),
			Advice: message.New("Write one after %s, or indented below %s.", text.Quote(f.refused+":"), text.Quote(f.refused+": |")),
		})
	}
}

func interpret(r *frontmatter.File) {
	r.Describe(r.Text("description"))
	f := readForm(r.Doc.Text)
	if f.name != "" {
		checkName(r, f.name)
	}
	if f.refused == "" && r.Status != driver.Skipped && strings.TrimSpace(r.Description) == "" {
		note := r.Missing("description")
		note.Impact, note.Effect = driver.Alters, message.New("give the model no description to choose this skill by")
		r.NoteOn("description", note)
	}
	checkDates(r)
	checkTools(r)
	checkToolNames(r)
}

// breaksSkill reports whether an edit makes the upload fail, or makes the form misread the name.
func breaksSkill(before, after *driver.Reading) bool {
	return before.Status != driver.Skipped && after.Status == driver.Skipped ||
		isMisnamed(after) && readForm(after.Doc.Text).name != readForm(before.Doc.Text).name
}

// checkParameterFiles skips a skill whose parameter files the backend cannot read. The findings are on those files.
func checkParameterFiles(d *driver.Draft) {
	view, dir := d.Setup.View, files.Parent(d.Path)
	paths := parameters.Find(view, dir)
	for _, path := range []string{paths.Schema, paths.Values} {
		if path == "" || !d.Loads() {
			continue
		}
		if cause := parameters.Of(view.Read(path)).Rejection(path == paths.Schema); !cause.IsZero() {
			d.Status = driver.Skipped
			d.Reason = message.New("%s rejects the upload: %s", message.Path{Full: path, Shown: files.Show(dir, path)}, cause)
		}
	}
}

// steps adds the parameters, as the user's form gets them, to an explanation.
func steps(d *driver.Draft, _ *driver.Reading) []driver.Step {
	var lines []message.Message
	if path := parameters.Find(d.Setup.View, files.Parent(d.Path)).Schema; path != "" && d.Loads() {
		for _, input := range driver.Capped(parameters.Inputs(d.Setup.View.Read(path))) {
			name, kind := text.Excerpt(input.Name), text.Excerpt(input.Type)
			if input.Required {
				lines = append(lines, message.New("%s: %s, required", name, kind))
			} else {
				lines = append(lines, message.New("%s: %s", name, kind))
			}
		}
	}
	reload := driver.Step{Name: driver.ReloadStep, Text: message.New("an edit needs a new upload")}
	if lines == nil {
		return []driver.Step{reload}
	}
	return []driver.Step{{Name: driver.ParametersStep, Text: message.Lines(lines...)}, reload}
}
