package body

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/memo"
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
				note.Advice, note.Fixes = message.New("Write %s.", spellings[i]), changeEach(r, name, spellings[i])
			}
			notes = append(notes, note)
		}
	}
	return append(notes, misnamedFolders(own, r)...)
}

var folderVariable = memo.Regexp(`^\$\{[A-Z_]+_(?:ROOT|DIR|DIRECTORY|FOLDER|PATH|HOME)\}`)

// misnamedFolders notes a path that starts with a variable for a folder whose last word is wrong, such as
// ${CLAUDE_PLUGIN_DIR} for ${CLAUDE_PLUGIN_ROOT}.
func misnamedFolders(own []schema.Variable, r *driver.Reading) (notes []driver.Note) {
	src, from := r.Doc.Text, r.Doc.BodySpan.Start
	for _, variable := range own {
		stem := variable.Name[:strings.LastIndexByte(variable.Name, '_')+1]
		isFolder := variable.Meaning == schema.PluginFolder || variable.Meaning == schema.SkillFolder
		if !isFolder || strings.Count(stem, "_") < 2 {
			continue // a user may well set a variable without the runtime's prefix
		}
		for at := range text.Occurrences(src, from, stem) {
			name := folderVariable().FindString(src[at:])
			isWrong := name != "" && strings.HasPrefix(src[at+len(name):], "/") && !r.Doc.Vocabulary.SetsVariable(bareName(name))
			if !isWrong {
				continue
			}
			span, used := firstUse(r.Doc, name)
			if used && !setsVariable(src[from:], bareName(name)) {
				notes = append(notes, driver.Note{
					Rule: rule.VariableLiteral, Span: span, Impact: driver.Alters, Shared: name,
					Effect: message.New("give the model %s as it is written", text.Excerpt(name)),
					Cause:  message.New("no variable has that name"), Advice: message.New("Did you mean %s?", variable.Name),
					Fixes: changeEach(r, name, variable.Name),
				})
			}
			break
		}
	}
	return notes
}

// changeEach returns the fix that replaces every use of a variable in the body.
func changeEach(r *driver.Reading, name, meant string) []change.Set {
	var edits []text.Edit
	for at := range text.Occurrences(r.Doc.Text, r.Doc.BodySpan.Start, name) {
		edits = append(edits, text.Edit{Span: text.Span{Start: at, End: at + len(name)}, New: meant})
	}
	return []change.Set{change.Guess(message.New("Change each to %s", meant), r.Path, edits...)}
}
