package analysis

import (
	"skillsp/analysis/finding"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/evals"
	"skillsp/schema/rule"
)

// checkEvals reports the broken evals files of a skill. No runtime reads them, so none is named.
func checkEvals(s *resolve.Skill) []finding.Finding {
	if s.Flat {
		return nil
	}
	var findings []finding.Finding
	for _, path := range evals.Paths(s.View, s.Dir) {
		for _, p := range resolve.Capped(evals.Of(s.View.Read(path)).Problems) {
			findings = append(findings, finding.Finding{
				Path: path, Span: p.Span, Severity: rule.Warning, Rule: rule.EvalsInvalid,
				Message: message.Sentences(message.New("skillsp test cannot use this file: %s.", p.Cause), p.Advice),
			})
		}
	}
	return findings
}
