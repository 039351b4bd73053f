package nexent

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

// checkName judges the name that the form has found, which is the ID.
func checkName(r *frontmatter.File, id string) {
	r.ID = id
	pair, ok := firstPair(r.Reading, "name")
	if !ok {
		return
	}
	meant := strings.TrimSpace(pair.Value.Text)
	if !isMisnamed(r.Reading) {
		meant = id
	}
	problem := frontmatter.NameSyntaxProblem(meant)
	if problem.IsZero() && !frontmatter.IsASCII(meant) {
		problem = message.New("%s is not in English letters", text.Quote(meant))
	}
	note := r.BadName(meant, problem)
	note.Span = pair.Value.Span
	step, cause := nameRejection(meant)
	switch {
	case step == inDatabase:
		reject(r.Reading, step, driver.Note{Rule: rule.FieldLength, Span: note.Span, Cause: cause, Advice: message.New("Shorten it.")})
	case !step.IsZero():
		reject(r.Reading, step, note)
	case !problem.IsZero():
		note.Impact = driver.Alters
		note.Effect = message.New("accept this name, though its guide asks for lower-case words joined by hyphens")
		r.AddNote(note)
	}
	if meant == id {
		return
	}
	note = misnaming(r.Reading, pair, meant)
	step, cause = nameRejection(id)
	if !step.IsZero() && r.Status != driver.Skipped {
		note.Cause = message.New("%s, and so %s", note.Cause, cause)
		reject(r.Reading, step, note)
	} else {
		r.AddNote(note)
	}
}

// nameRejection returns the step that refuses an ID and why, or nothing.
func nameRejection(id string) (step, cause message.Message) {
	field, _ := skillFields.Lookup("name")
	length := text.CodePoints.Len(id)
	switch {
	case id == "." || id == ".." || strings.ContainsAny(id, "/\\\x00"):
		return inBackend, message.New("the name is not a valid folder name")
	case length > field.MaxLength:
		return inDatabase, message.New("name has %s characters, and the limit is %d", message.Number(length), field.MaxLength)
	default:
		return message.Message{}, message.Message{}
	}
}

// isMisnamed reports whether the form finds a different name from the one that YAML gives.
func isMisnamed(r *driver.Reading) bool {
	pair, ok := firstPair(r, "name")
	id := readForm(r.Doc.Text).name
	return ok && id != "" && id != pair.Value.Text && pair.Value.Kind < tree.List
}

func misnaming(r *driver.Reading, pair tree.Pair, meant string) driver.Note {
	src, value := r.Doc.Text, pair.Value
	note := driver.Note{
		Rule: rule.YAMLMisread, Span: r.Doc.ValueSpan("name"), Impact: driver.Alters, Effect: message.New("name this skill %s", text.Excerpt(r.ID)),
		Cause:  message.New("its web form takes the rest of the line exactly as written"),
		Advice: message.New("Write the name alone after the colon, without quotes or a comment."),
	}
	if meant == "" || !frontmatter.NameSyntaxProblem(meant).IsZero() {
		return note
	}
	whole := text.Span{Start: pair.Key.Span.Start, End: max(value.Span.End, text.LineAt(src, value.Span.End).End)}
	line := "name: " + meant
	if comment := strings.TrimSpace(src[value.Span.End:whole.End]); comment != "" {
		line = comment + text.EOL(src) + line
	}
	// When the fix is proven, it becomes a guess if YAML would read the bare name as a number.
	note.Fixes = []change.Set{keepingValues(message.New("Write name: %s", meant), r, text.Edit{Span: whole, New: line})}
	return note
}
