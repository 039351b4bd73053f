package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// Summary writes the listings that a file's skill belongs to, with their
// costs, as plain text. For any other path it writes all.
func Summary(snapshot *workspace.Snapshot, path string) string {
	surveys := snapshot.SurveysFor(path)
	plugins := listingPluginsNote(snapshot, path, surveys...)
	if len(surveys) == 0 {
		return describe.Paragraphs(plugins, noListing.String()+"\n")
	}
	parts := []string{plugins}
	for _, survey := range surveys {
		survey, note := asJudged(snapshot, survey, path)
		listing := survey.Listing()
		costs := listingCosts(listing)
		if !note.IsZero() {
			costs += "\n" + note.String()
		}
		parts = append(parts, costs, text.PrintableLines(listing.Text))
	}
	return describe.Paragraphs(append(parts, tokensNote().String()+"\n")...)
}

func listingCosts(listing resolve.Listing) string {
	type cost struct {
		tokens int
		label  message.Message
	}
	var costs []cost
	for _, e := range listing.Entries {
		c := cost{e.Tokens(), message.Verbatim(text.Printable(e.ID))}
		if e.Estimate {
			c.label = message.New("%s (built in, an estimate)", c.label)
		}
		if e.Cut {
			c.label = message.New("%s (cut)", c.label)
		}
		costs = append(costs, c)
	}
	slices.SortStableFunc(costs, func(a, b cost) int { return cmp.Compare(b.tokens, a.tokens) })
	lines := []string{"== " + listingTitle(listing).String() + " =="}
	if listing.Budget != nil {
		lines = append(lines, message.New("Budget: %s", budgetUse(listing)).String())
	}
	for _, c := range costs {
		lines = append(lines, fmt.Sprintf("%6s  %s", message.Number(c.tokens), c.label))
	}
	return strings.Join(lines, "\n")
}

// listingTitle names a listing's runtime and its cost.
func listingTitle(listing resolve.Listing) message.Message {
	return message.New("%s: %s", listing.Runtime.Title, estimated(listing, message.Count(listing.Tokens(), "token")))
}

// budgetUse says how much of its budget a listing needs: "1,200 of 8,000 characters".
func budgetUse(listing resolve.Listing) message.Message {
	b := listing.Budget
	return estimated(listing, message.New("%s of %s", message.Number(b.Used), b.Unit.Amount(b.Limit)))
}

// estimated marks an amount as rough if the listing has an entry whose size is an estimate.
func estimated(listing resolve.Listing, amount message.Message) message.Message {
	if slices.ContainsFunc(listing.Entries, func(e resolve.Entry) bool { return e.Estimate }) {
		return message.New("about %s", amount)
	}
	return amount
}
