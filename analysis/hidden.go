package analysis

import (
	"unicode/utf8"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// checkHidden reports text that a reviewer cannot see.
func checkHidden(s *resolve.Skill) []finding.Finding {
	findings := hiddenText(s.Path, s.Doc.Text)
	for i := range findings {
		findings[i].Path = s.Path
		findings[i].Severity = rule.Warning
		findings[i].Runtimes = s.Judges()
	}
	return findings
}

func hiddenText(path, src string) (findings []finding.Finding) {
	for hidden := range text.Hidden(src) {
		f := finding.Finding{Span: hidden.Span, Rule: rule.TextHidden}
		if hidden.Controls == nil {
			f.Fixes = []change.Set{change.Guess(message.New("Remove the invisible text"), path, text.Edit{Span: hidden.Span})}
			f.Message = message.New("Invisible tag characters here spell %s, which a model can read and a reviewer cannot. Remove them.",
				text.Quote(text.Printable(hidden.Decoded)))
		} else {
			var removals []text.Edit
			for _, control := range hidden.Controls {
				removals = append(removals, text.Edit{Span: control})
			}
			first, _ := utf8.DecodeRuneInString(hidden.Span.In(src))
			f.Fixes = []change.Set{change.Guess(message.New("Remove the direction controls"), path, removals...)}
			f.Message = message.New("%U changes the direction of this line, so a reader may see it in a different order than the model does. Remove it.", first)
		}
		findings = append(findings, f)
		if len(findings) > resolve.MaxSameKind {
			break
		}
	}
	return findings
}
