package references

import (
	"skillsp/analysis/calls"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

var aboutThePast = memo.Regexp(`(?i)\b(?:renamed|formerly|former|previously|used to be|replaces|replaced|supersede[sd]|retired|removed|legacy|` +
	`merged into|folded into|moved (?:to|from)|migrated|coming soon|not yet|future|planned)\b|[改更]名|重命名|取代|替代了|原来的|合并到|已删除`)

// isOnlyShown reports whether a name is a counterexample, or a record of the past or of a plan.
func isOnlyShown(doc *skill.Document, path string, name text.Span) bool {
	line := text.LineAt(doc.Text, name.Start)
	sentence := doc.Sentence(name)
	near := text.Span{Start: max(line.Start, sentence.Start), End: min(line.End, sentence.End)}
	return aboutThePast().MatchString(near.In(doc.Text)) || calls.IsWrongOnPurpose(doc, path, name)
}
