package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skillsp/analysis/overlap"
	"skillsp/analysis/xref"
	"skillsp/internal/text"
	"skillsp/server/internal/describe"
)

// withRivals adds to a tip the skills that are most like the page's, in any listing that it stands in.
func withRivals(p xref.Page, tip string) string {
	const most = 3
	var rivals []overlap.Rival
	for _, v := range p.Owner.Verdicts {
		rivals = append(rivals, p.Snapshot.Rivals(p.Owner, v, most)...)
	}
	slices.SortStableFunc(rivals, func(a, b overlap.Rival) int { return cmp.Compare(b.Likeness, a.Likeness) })
	var lines []string
	shown := map[string]bool{}
	for _, r := range rivals {
		if !shown[r.Path] && len(lines) < most {
			shown[r.Path], lines = true, append(lines, rivalLine(r))
		}
	}
	if lines == nil {
		return tip
	}
	return describe.Paragraphs(tip, "**Nearest rivals**, by the words that the model sees:", strings.Join(lines, "\n"))
}

func rivalLine(r overlap.Rival) string {
	short := func(s string) string { return text.CodeSpan(text.Excerpt(s)) }
	line := fmt.Sprintf("- %s: %.0f%% in common.", short(r.ID), 100*r.Likeness)
	if r.Ours != nil {
		line += " Only here: " + overlap.Few(r.Ours, short).String() + "."
	}
	if r.Theirs != nil {
		line += " Only there: " + overlap.Few(r.Theirs, short).String() + "."
	}
	return line
}
