package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// Summary writes the listings that a file's skill belongs to, with their
// costs, as plain text. For any other path it writes all.
func Summary(snapshot *workspace.Snapshot, path string) string {
	surveys := snapshot.SurveysFor(path)
	if len(surveys) == 0 {
		return "No runtime lists a skill here.\n"
	}
	var parts []string
	for _, survey := range surveys {
		survey, note := asJudged(snapshot, survey, path)
		listing := survey.Listing()
		parts = append(parts, strings.TrimSuffix(listingCosts(listing)+"\n"+note, "\n"), text.PrintableLines(listing.Text))
	}
	return describe.Paragraphs(append(parts, "Tokens are "+tokens.Caveat.TODO()+".\n")...)
}

func listingCosts(listing resolve.Listing) string {
	type cost struct {
		tokens int
		label  string
	}
	var costs []cost
	about := ""
	for _, e := range listing.Entries {
		c := cost{e.Tokens(), text.Printable(e.ID)}
		if e.Estimate {
			about, c.label = "about ", c.label+" (built in, an estimate)"
		}
		if e.Cut {
			c.label += " (cut)"
		}
		costs = append(costs, c)
	}
	slices.SortStableFunc(costs, func(a, b cost) int { return cmp.Compare(b.tokens, a.tokens) })
	lines := []string{"== " + listing.Runtime.Title + ": " + about + text.Count(listing.Tokens(), "token") + " =="}
	if b := listing.Budget; b != nil {
		lines = append(lines, "Budget: "+about+text.Number(b.Used)+" of "+text.Number(b.Limit)+" "+string(b.Unit))
	}
	for _, c := range costs {
		lines = append(lines, fmt.Sprintf("%6s  %s", text.Number(c.tokens), c.label))
	}
	return strings.Join(lines, "\n")
}
