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
	maxText        = 250
	minText        = 30 // below this only the ID is listed
	listingOpening = "<system-reminder>\n以下 Skills 可通过 skill 工具调用（按名称指定 skill 参数即可）：\n"
)

func entryOf(d *driver.Draft) driver.EntryText {
	if d.Activated {
		return entryWithin(d, len(d.Summary.ListedText)) // it is announced later, whole
	}
	return entryWithin(d, maxText)
}

func entryWithin(d *driver.Draft, limit int) driver.EntryText {
	summary := d.Summary.ListedText
	whole := strings.TrimSpace(summary)
	shown := text.UTF16.Cut(whole, limit)
	entry := d.EntryOf("- " + d.ID + ": " + shown)
	entry.BuiltInLength = min(entry.BuiltInLength, limit)
	if len(shown) < len(whole) {
		lead := len(summary) - len(strings.TrimLeftFunc(summary, unicode.IsSpace))
		entry.CutAt(d.Summary.ListedKey, lead+len(shown), limit)
	}
	return entry
}

func frame(entries []driver.EntryText) string {
	return listing.Enclosed(listingOpening, entries, "</system-reminder>")
}

func isCompiled(d *driver.Draft) bool { return d.Path == "" && slices.Contains(compiledSkills, d.ID) }

// order puts a skill that replaces another at the position of the replaced one.
func order(drafts []*driver.Draft) {
	place := func(d *driver.Draft) int {
		if isCompiled(d) {
			return d.Setup.NextRank() + 1
		}
		for _, other := range d.SameName(d.ID) {
			if other.IsReplacedBy(d) && other.Source.AfterTouchIn == "" && !isCompiled(other) {
				return other.Source.Rank
			}
		}
		return d.Source.Rank
	}
	slices.SortStableFunc(drafts, func(a, b *driver.Draft) int { return place(a) - place(b) })
}

func costOf(d *driver.Draft) driver.Cost {
	entry := d.WholeEntry()
	return driver.Cost{Whole: text.UTF16.Len(entry.Text) + entry.BuiltInLength + len("\n"), Shortest: text.UTF16.Len("- " + d.ID + ": \n")}
}

// fitBudget keeps the compiled skills whole, up to half of the budget, and gives
// each other description an equal share of what is left.
func fitBudget(s *driver.Setup, all driver.Rows) driver.Fit {
	budget := driver.Budget{Unit: driver.Characters, Limit: cmp.Or(s.Host.Budget, s.Host.ContextWindow*4/100, 8000), Used: all.Total.Whole}
	if s.Host.Budget == 0 {
		budget.ContextWindow = s.Host.ContextWindow
	}
	var keptWhole []int
	kept, prefixes := 0, all.Total.Shortest
	for i := range all.Len() {
		if d := all.At(i); isCompiled(d) && kept+d.Cost.Whole <= budget.Limit/2 {
			keptWhole = append(keptWhole, i)
			kept += d.Cost.Whole
			prefixes -= d.Cost.Shortest
		}
	}
	return driver.Fit{Budget: budget, Entry: func(i int) driver.EntryText {
		d := all.At(i)
		if budget.Used <= budget.Limit || slices.Contains(keptWhole, i) {
			return d.WholeEntry()
		}
		if share := (budget.Limit - kept - prefixes) / (all.Len() - len(keptWhole)); share >= minText {
			return entryWithin(d, min(share, maxText))
		}
		return listing.BareEntry(d, "- "+d.ID)
	}}
}
