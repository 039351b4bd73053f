package copilot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve/internal/engine"
)

var escapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;")

func entryOf(d *engine.Draft) engine.Wording {
	return d.XMLEntry("", "name", d.ID, "description", escapes.Replace(d.Reading.Summary), "location", locationOf(d.Source))
}

func locationOf(src *engine.Source) string {
	switch {
	case src.Layer == engine.BuiltInLayer:
		return "builtin"
	case src.Layer == engine.ProjectLayer:
		return "project"
	case src.Layer == engine.PluginLayer:
		return "plugin"
	case src.Named != engine.Place{}:
		return "custom"
	default:
		return "user"
	}
}

// originOf is the kind of a skill's source, which is finer than its location.
func originOf(d *engine.Draft) string {
	s, src := d.Setup, d.Source
	location, base := locationOf(src), engine.KnownFolderAt(src.Dir).Base
	switch {
	case src.Guest != "" || src.Named != engine.Place{}:
		return location
	case src.Layer == engine.UserLayer:
		return src.Dir
	case src.Layer == engine.ProjectLayer && base != s.Launch && files.Within(base, s.Launch):
		return "inherited"
	default:
		return location
	}
}

// order goes by falling rank, and sorts each run of one origin by ID. A hidden skill of another origin ends a run too.
func order(drafts []*engine.Draft) {
	slices.Reverse(drafts)
	for len(drafts) > 0 {
		origin, end := originOf(drafts[0]), 1
		for end < len(drafts) && originOf(drafts[end]) == origin {
			end++
		}
		slices.SortFunc(drafts[:end], func(a, b *engine.Draft) int { return strings.Compare(a.ID, b.ID) })
		drafts = drafts[end:]
	}
}

func costOf(d *engine.Draft) engine.Cost {
	entry := d.WholeEntry()
	length := text.UTF16.Len(entry.Text) + len("\n")
	if entry.Estimate {
		length += entry.Unseen - text.UTF16.Len("…")
	}
	return engine.Cost{Whole: length}
}

// fitBudget lists whole entries until the budget is spent, and the rest by name.
func fitBudget(s *engine.Setup, all engine.Rows) engine.Fit {
	configured, _ := strconv.Atoi(s.Getenv("SKILL_CHAR_BUDGET")) // anything but a number means the default
	budget := engine.Budget{Unit: "characters", Limit: cmp.Or(s.Host.Budget, max(configured, 0), 15_000), Used: all.Total.Whole}
	whole := 0
	for room := budget.Limit; whole < all.Len() && all.At(whole).Cost.Whole <= room; whole++ {
		room -= all.At(whole).Cost.Whole
	}
	entry := func(i int) engine.Wording {
		switch d := all.At(i); {
		case i < whole:
			return d.WholeEntry()
		case i < all.Len()-1:
			return d.BareEntry(d.ID + ",")
		default:
			return d.BareEntry(d.ID)
		}
	}
	frame := func(entries []engine.Wording) string {
		var names []string
		for _, entry := range entries[whole:] {
			names = append(names, entry.Text)
		}
		closing := "</available_skills>"
		if names != nil {
			closing = "Additional skills available (invoke by name): " + strings.Join(names, " ") + "\n" + closing
		}
		return engine.Enclosed("<available_skills>", entries[:whole], closing)
	}
	return engine.Fit{Budget: budget, Entry: entry, Frame: frame}
}
