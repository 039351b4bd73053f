package copilot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/resolve/internal/driver/listing"
)

var escapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;")

func entryOf(d *driver.Draft) driver.EntryText {
	return listing.XMLEntry(d, "", "name", d.ID, "description", escapes.Replace(d.Summary.ListedText), "location", locationOf(d.Source))
}

func locationOf(src *driver.Source) string {
	switch {
	case src.Layer == driver.BuiltInLayer:
		return "builtin"
	case src.Layer == driver.ProjectLayer:
		return "project"
	case src.Layer == driver.PluginLayer:
		return "plugin"
	case src.Named != driver.Place{}:
		return "custom"
	default:
		return "user"
	}
}

// originOf is the kind of a skill's source, which is more specific than its location.
func originOf(d *driver.Draft) string {
	s, src := d.Setup, d.Source
	location, base := locationOf(src), folders.KnownAt(src.Dir).Base
	switch {
	case src.Uninstalled != "" || src.Named != driver.Place{}:
		return location
	case src.Layer == driver.UserLayer:
		return src.Dir
	case src.Layer == driver.ProjectLayer && base != s.Launch && files.Within(base, s.Launch):
		return "inherited"
	default:
		return location
	}
}

// order goes from the highest rank to the lowest, and sorts each run of one origin by ID. A hidden skill of another origin ends a run too.
func order(drafts []*driver.Draft) {
	slices.Reverse(drafts)
	for len(drafts) > 0 {
		origin, end := originOf(drafts[0]), 1
		for end < len(drafts) && originOf(drafts[end]) == origin {
			end++
		}
		slices.SortFunc(drafts[:end], func(a, b *driver.Draft) int { return strings.Compare(a.ID, b.ID) })
		drafts = drafts[end:]
	}
}

func costOf(d *driver.Draft) driver.Cost {
	entry := d.WholeEntry()
	length := text.UTF16.Len(entry.Text) + len("\n")
	if entry.Estimate {
		length += entry.BuiltInLength - text.UTF16.Len("…")
	}
	return driver.Cost{Whole: length}
}

// fitBudget lists whole entries until the budget is spent, and the rest by name.
func fitBudget(s *driver.Setup, all driver.Rows) driver.Fit {
	configured, _ := strconv.Atoi(s.Getenv("SKILL_CHAR_BUDGET")) // anything that is not a number means the default
	budget := driver.Budget{Unit: driver.Characters, Limit: cmp.Or(s.Host.Budget, max(configured, 0), 15_000), Used: all.Total.Whole}
	whole := 0
	for room := budget.Limit; whole < all.Len() && all.At(whole).Cost.Whole <= room; whole++ {
		room -= all.At(whole).Cost.Whole
	}
	entry := func(i int) driver.EntryText {
		d := all.At(i)
		switch {
		case i < whole:
			return d.WholeEntry()
		case i < all.Len()-1:
			return listing.BareEntry(d, d.ID+",")
		default:
			return listing.BareEntry(d, d.ID)
		}
	}
	frame := func(entries []driver.EntryText) string {
		var names []string
		for _, entry := range entries[whole:] {
			names = append(names, entry.Text)
		}
		closing := "</available_skills>"
		if names != nil {
			closing = "Additional skills available (invoke by name): " + strings.Join(names, " ") + "\n" + closing
		}
		return listing.Enclosed("<available_skills>", entries[:whole], closing)
	}
	return driver.Fit{Budget: budget, Entry: entry, Frame: frame}
}
