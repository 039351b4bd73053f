package sidcode

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/listing"
)

const (
	longestText    = 250
	leastText      = 30 // below this only the ID is listed
	listingOpening = "<system-reminder>\n以下 Skills 可通过 skill 工具调用（按名称指定 skill 参数即可）：\n"
)

func entryOf(d *driver.Draft) driver.Wording {
	if d.Activated {
		return entryWithin(d, len(d.Reading.Summary)) // it is announced later, whole
	}
	return entryWithin(d, longestText)
}

func entryWithin(d *driver.Draft, most int) driver.Wording {
	summary := d.Reading.Summary
	whole := strings.TrimSpace(summary)
	shown := text.UTF16.Cut(whole, most)
	entry := d.EntryOf("- " + d.ID + ": " + shown)
	if entry.Unseen = min(entry.Unseen, most); len(shown) < len(whole) {
		lead := len(summary) - len(strings.TrimLeftFunc(summary, unicode.IsSpace))
		entry.CutAt(d.Reading.SummaryKey, lead+len(shown), most)
	}
	return entry
}

func frame(entries []driver.Wording) string {
	return listing.Enclosed(listingOpening, entries, "</system-reminder>")
}

func isCompiled(d *driver.Draft) bool { return d.Path == "" && slices.Contains(compiledSkills, d.ID) }

// order gives a replacement the place of the skill that it replaces.
func order(drafts []*driver.Draft) {
	place := func(d *driver.Draft) int {
		if isCompiled(d) {
			return d.Setup.NextRank() + 1
		}
		for _, other := range d.SameName(d.ID) {
			if other.YieldsTo(d) && other.Source.Late == "" && !isCompiled(other) {
				return other.Source.Rank
			}
		}
		return d.Source.Rank
	}
	slices.SortStableFunc(drafts, func(a, b *driver.Draft) int { return place(a) - place(b) })
}

func costOf(d *driver.Draft) driver.Cost {
	entry := d.WholeEntry()
	return driver.Cost{Whole: text.UTF16.Len(entry.Text) + entry.Unseen + len("\n"), Bare: text.UTF16.Len("- " + d.ID + ": \n")}
}

// fitBudget spares the compiled skills, up to half of the budget, and gives
// each other text an equal share of what is left.
func fitBudget(s *driver.Setup, all driver.Rows) driver.Fit {
	budget := driver.Budget{Unit: driver.Characters, Limit: cmp.Or(s.Host.Budget, s.Host.ContextWindow*4/100, 8000), Used: all.Total.Whole}
	if s.Host.Budget == 0 {
		budget.ContextWindow = s.Host.ContextWindow
	}
	var spared []int
	kept, prefixes := 0, all.Total.Bare
	for i := range all.Len() {
		if d := all.At(i); isCompiled(d) && kept+d.Cost.Whole <= budget.Limit/2 {
			spared, kept, prefixes = append(spared, i), kept+d.Cost.Whole, prefixes-d.Cost.Bare
		}
	}
	return driver.Fit{Budget: budget, Entry: func(i int) driver.Wording {
		d := all.At(i)
		if budget.Used <= budget.Limit || slices.Contains(spared, i) {
			return d.WholeEntry()
		}
		if share := (budget.Limit - kept - prefixes) / (all.Len() - len(spared)); share >= leastText {
			return entryWithin(d, min(share, longestText))
		}
		return listing.BareEntry(d, "- "+d.ID)
	}}
}
