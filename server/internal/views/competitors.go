package views

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/analysis/overlap"
	"skillsp/analysis/xref"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/server/internal/describe"
)

// withCompetitors adds to a tip the skills that are most like the page's, in any listing that contains it.
func withCompetitors(p xref.Page, tip string) string {
	const limit = 3
	var competitors []overlap.Competitor
	for _, v := range p.Owner.Verdicts {
		competitors = append(competitors, p.Snapshot.Competitors(p.Owner.Judged, v, limit)...)
	}
	slices.SortStableFunc(competitors, func(a, b overlap.Competitor) int { return cmp.Compare(b.Similarity, a.Similarity) })
	var lines []string
	shown := map[string]bool{}
	for _, r := range competitors {
		if !shown[r.Path] && len(lines) < limit {
			shown[r.Path] = true
			lines = append(lines, competitorLine(r))
		}
	}
	if lines == nil {
		return tip
	}
	heading := message.New("**Most similar skills**, by the words that the model sees:")
	return describe.Paragraphs(tip, heading.String(), strings.Join(lines, "\n"))
}

func competitorLine(r overlap.Competitor) string {
	short := func(s string) string { return text.CodeSpan(text.Excerpt(s)) }
	var here, there message.Message
	if r.OwnWords != nil {
		here = message.New("Only here: %s.", overlap.FirstFew(r.OwnWords, short))
	}
	if r.CompetitorWords != nil {
		there = message.New("Only there: %s.", overlap.FirstFew(r.CompetitorWords, short))
	}
	return "- " + message.Sentences(message.New("%s: %.0f%% in common.", short(r.ID), 100*r.Similarity), here, there).String()
}
