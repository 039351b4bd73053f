package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/change"
	"skillsp/internal/text"
	"skillsp/schema"
)

// Variables returns those that the runtime replaces in this skill.
func (v *Verdict) Variables() []schema.Variable {
	return slices.DeleteFunc(slices.Clone(schema.Variables(v.Runtime.Name)), func(variable schema.Variable) bool {
		return variable.PluginOnly && (v.source == nil || v.source.layer != pluginLayer)
	})
}

// placeholders are what authors write in the hope that it is replaced, each
// with the spellings that would do the same. A shell's own names are left out.
var placeholders = [][]string{
	{"${CLAUDE_SKILL_DIR}", "${SKILL_DIR}", "$CLAUDE_SKILL_DIR", "{baseDir}"},
	{"$ARGUMENTS", "${ARGUMENTS}"},
	{"${CLAUDE_PROJECT_DIR}"}, {"${CLAUDE_SESSION_ID}"}, {"${CLAUDE_EFFORT}"}, {"${CLAUDE_PLUGIN_ROOT}"}, {"${CLAUDE_PLUGIN_DATA}"},
}

// variableNotes note the first use of each placeholder that stays as it is.
func (v *Verdict) variableNotes() (notes []Note) {
	r, own := v.reading, v.Variables()
	src, from := r.doc.Text, r.doc.BodySpan.Start
	replaced := func(name string) bool {
		return slices.ContainsFunc(own, func(variable schema.Variable) bool { return variable.Name == name })
	}
	for _, spellings := range placeholders {
		for _, name := range spellings {
			at := strings.Index(src[from:], name)
			if at < 0 || replaced(name) || strings.Contains(src[from:], strings.Trim(name, "${}")+"=") {
				continue // the body may set it for a shell
			}
			note := Note{
				Kind: "variable-literal", Span: text.Span{Start: from + at, End: from + at + len(name)}, Impact: Advice,
				Effect: "give the model " + name + " as it is written", Cause: "nothing replaces it here",
			}
			if i := slices.IndexFunc(spellings, replaced); i >= 0 {
				var edits []text.Edit
				for at := range occurrences(src, from, name) {
					edits = append(edits, text.Edit{Span: text.Span{Start: at, End: at + len(name)}, New: spellings[i]})
				}
				note.Advice, note.Fixes = "Write "+spellings[i]+".", []change.Set{change.Guess("Change each to "+spellings[i], r.path, edits...)}
			}
			notes = append(notes, note)
		}
	}
	return notes
}
