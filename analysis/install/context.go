package install

import (
	"strings"

	"skillsp/analysis/references"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file reads the words around a command.

// IsOnlyShown reports whether the command that has a span is not meant to be run: it is in a comment, a
// counterexample or a record of the past.
func IsOnlyShown(doc *skill.Document, path string, span text.Span) bool {
	line := text.LineAt(doc.Text, span.Start)
	if before := doc.Text[line.Start:span.Start]; strings.Count(before, "`")%2 == 1 {
		span.Start = line.Start + strings.LastIndexByte(before, '`') + 1
		span.End += max(0, strings.IndexByte(doc.Text[span.End:max(span.End, line.End)], '`'))
	}
	before := doc.Text[:span.Start]
	return strings.LastIndex(before, "<!--") > strings.LastIndex(before, "-->") || references.IsOnlyShown(doc, path, span)
}

// IsForAnother reports whether the title above a command, or the line that introduces it, names other programs but not a runtime.
func IsForAnother(doc *skill.Document, span text.Span, r *resolve.Runtime) bool {
	const reach = 500
	_, lead := doc.ListAround(span, reach)
	words := doc.TitleAbove(span) + "\n" + lead
	shortName := strings.ToLower(strings.Fields(r.Title)[0])
	return !strings.Contains(strings.ToLower(words), shortName) && resolve.NamesProgram(words)
}
