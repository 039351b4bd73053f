package claudecode

import (
	"cmp"
	"slices"
	"strconv"

	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/listing"
	"skillsp/resolve/internal/driver/settings"
)

// budget returns the limit of the listing. It counts three characters for a token, as the default model
// with its context window of a million tokens does. The older models, with 200,000 tokens, count four.
func (p *policy) budget(s *driver.Setup) driver.Budget {
	window := cmp.Or(s.Host.ContextWindow, 1_000_000)
	perToken := 3
	if window <= 200_000 {
		perToken = 4
	}
	fromEnv, _ := strconv.Atoi(s.Getenv("SLASH_COMMAND_TOOL_CHAR_BUDGET")) // anything else counts as unset
	if set := cmp.Or(s.Host.Budget, max(fromEnv, 0)); set > 0 {
		return driver.Budget{Unit: driver.Characters, Limit: set}
	}
	limit := int(float64(window*perToken) * cmp.Or(p.share, defaultShare))
	return driver.Budget{Unit: driver.Characters, Limit: max(1, limit), ContextWindow: window}
}

// costOf measures an entry in columns, so a Chinese character counts twice.
func costOf(d *driver.Draft) driver.Cost {
	entry := d.WholeEntry()
	width := text.Width(entry.Text)
	if entry.BuiltInLength > 0 {
		width += entry.BuiltInLength - 1 // the entry has an ellipsis in place of the text
	}
	if d.Path == "" && slices.ContainsFunc(builtIns, func(b builtIn) bool { return b.id == d.ID && !b.yields }) {
		return driver.Cost{Whole: width, Shortest: width}
	}
	return driver.Cost{Whole: width, Shortest: text.Width("- " + labelOf(d))}
}

// fit removes every description from a listing that is too long. Then it puts back
// each description that still fits, starting with the most used skills.
func (p *policy) fit(s *driver.Setup, all driver.Rows) driver.Fit {
	lineEnds := max(0, all.Len()-1)
	budget := p.budget(s)
	budget.Used = all.Total.Whole + lineEnds
	var restored []bool
	room := budget.Limit - all.Total.Shortest - lineEnds
	if budget.Used > budget.Limit && room > 0 {
		restored = make([]bool, all.Len())
		restore := func(i int) {
			cost := all.At(i).Cost
			extra := cost.Whole - cost.Shortest
			if !restored[i] && extra <= room {
				restored[i] = true
				room -= extra
			}
		}
		for _, i := range mostUsed(s, all) {
			restore(i)
		}
		for i := range restored {
			restore(i)
		}
	}
	bare := func(i int) bool {
		cost := all.At(i).Cost
		return budget.Used > budget.Limit && cost.Whole != cost.Shortest && (restored == nil || !restored[i])
	}
	return driver.Fit{Budget: budget, Bare: bare, Entry: func(i int) driver.EntryText {
		d := all.At(i)
		if !bare(i) {
			return d.WholeEntry()
		}
		return listing.BareEntry(d, "- "+labelOf(d))
	}}
}

// mostUsed returns the rows of the skills that the user has called, the most often first.
func mostUsed(s *driver.Setup, all driver.Rows) (used []int) {
	dir := cmp.Or(s.HomeFromEnv("CLAUDE_CONFIG_DIR"), s.Home())
	usage := settings.Manifest(s, driver.Under(dir, ".claude.json")).Root.Get("skillUsage")
	uses := func(i int) float64 { return settings.NumberOf(usage.Get(all.At(i).ID, "usageCount")) }
	for i := 0; usage != nil && i < all.Len(); i++ {
		if uses(i) > 0 {
			used = append(used, i)
		}
	}
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(uses(b), uses(a)) })
	return used
}
