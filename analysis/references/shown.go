package references

import (
	"skillsp/analysis/calls"
	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

var (
	aboutThePast = memo.Regexp(`(?i)\b(?:renamed|formerly|former|previously|used to|replaces|replaced|supersede[sd]|retired|removed|legacy|` +
		`(?:merged|folded|absorbed) into|moved (?:to|from)|migrated|(?:typed|used|ran) .* before|coming soon|not yet|future|planned)\b|` +
		`[改更]名|重命名|取代|替代了|原来的|合并到|已删除`)
	// This matches the title of a section, or what introduces a list or a table.
	aboutUpgrades = memo.Regexp(`(?i)\b(?:migrati(?:on|ng)|upgrading|upgrade from|breaking|removed|renamed|deprecated|what.s new|coming soon|future|planned)\b|` +
		`^\|\s*\**(?:old|before|was|previous|v\d)|^v?\d+\.\d+\.\d|迁移|升级指南|^\|\s*[旧原]`)
)

// isOnlyShown reports whether a name is a counterexample, or a record of the past or of a plan.
func isOnlyShown(doc *skill.Document, path string, name text.Span) bool {
	const reach = 2000
	line, sentence := text.LineAt(doc.Text, name.Start), doc.Sentence(name)
	near := text.Span{Start: max(line.Start, sentence.Start), End: min(line.End, sentence.End)}
	_, lead := doc.ListAround(name, reach)
	return aboutThePast().MatchString(near.In(doc.Text)) || aboutUpgrades().MatchString(lead) ||
		aboutUpgrades().MatchString(doc.TitleAbove(name)) || calls.IsWrongOnPurpose(doc, path, name)
}
