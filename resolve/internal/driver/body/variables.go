package body

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// firstUse returns the first place where a body has a variable and does not explain it.
func firstUse(doc *skill.Document, name string) (text.Span, bool) {
	explained := 0
	for at := range text.Occurrences(doc.Text, doc.BodySpan.Start, name) {
		span := text.Span{Start: at, End: at + len(name)}
		if !doc.ExplainsVariable(span, name) {
			return span, true
		}
		explained++
		if explained > driver.MaxSameKind {
			break
		}
	}
	return text.Span{}, false
}

// VariableNotes returns a note on the first use of each placeholder that the runtime does not replace.
func VariableNotes(d *driver.Draft, r *driver.Reading) (notes []driver.Note) {
	own := d.Variables()
	src, from := r.Doc.Text, r.Doc.BodySpan.Start
	replaced := func(name string) bool {
		return slices.ContainsFunc(own, func(variable schema.Variable) bool { return variable.Name == name })
	}
	for _, spellings := range r.Doc.Vocabulary.Placeholders() {
		for _, name := range spellings {
			if !strings.Contains(src[from:], name) || replaced(name) || strings.Contains(src[from:], strings.Trim(name, "${}")+"=") {
				continue // the body may set it for a shell
			}
			span, used := firstUse(r.Doc, name)
			if !used {
				continue
			}
			note := driver.Note{
				Rule: rule.VariableLiteral, Span: span, Impact: driver.Advice,
				Effect: message.New("give the model %s as it is written", name), Cause: message.New("nothing replaces it here"),
			}
			if i := slices.IndexFunc(spellings, replaced); i >= 0 {
				var edits []text.Edit
				for at := range text.Occurrences(src, from, name) {
					edits = append(edits, text.Edit{Span: text.Span{Start: at, End: at + len(name)}, New: spellings[i]})
				}
				note.Advice = message.New("Write %s.", spellings[i])
				note.Fixes = []change.Set{change.Guess(message.New("Change each to %s", spellings[i]), r.Path, edits...)}
			}
			notes = append(notes, note)
		}
	}
	return notes
}
