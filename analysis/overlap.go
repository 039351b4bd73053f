package analysis

import (
	"skillsp/analysis/finding"
	"skillsp/analysis/overlap"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// checkOverlap reports the most similar skill that some runtime's model cannot distinguish from this one.
func checkOverlap(s *resolve.Judged, others Collection) []finding.Finding {
	if others.ConfusedWith == nil {
		return nil
	}
	var nearest overlap.Competitor
	var span text.Span
	runtimes := map[string][]string{} // by the competitor's path
	for _, v := range s.Verdicts {
		if competitor, ok := others.ConfusedWith(v); ok {
			runtimes[competitor.Path] = append(runtimes[competitor.Path], v.Runtime.Name)
			if competitor.Similarity > nearest.Similarity {
				nearest = competitor
				span = v.SummarySpan()
			}
		}
	}
	if nearest.Path == "" {
		return nil
	}
	return []finding.Finding{{
		Path: s.Path, Span: span, Severity: rule.Hint, Rule: rule.DescriptionOverlap, Runtimes: runtimes[nearest.Path],
		Message: message.New("The model can hardly distinguish this skill from %s: %s. Say when to use which, or name the other skill.",
			text.Quote(nearest.ID), describeDifference(nearest)),
		Related: []resolve.Place{{Path: nearest.Path, Span: nearest.Span, Label: message.New("the other skill")}},
	}}
}

// describeDifference says, as a clause, in which words two descriptions differ.
func describeDifference(r overlap.Competitor) message.Message {
	ours, theirs := overlap.FirstFew(r.OwnWords, text.Quote), overlap.FirstFew(r.CompetitorWords, text.Quote)
	switch {
	case r.OwnWords == nil && r.CompetitorWords == nil:
		return message.New("it sees the same words for both")
	case r.CompetitorWords == nil:
		return message.New("the words are the same, except that this one has %s", ours)
	case r.OwnWords == nil:
		return message.New("the words are the same, except that the other has %s", theirs)
	default:
		return message.New("only this one has %s, and only the other has %s", ours, theirs)
	}
}
