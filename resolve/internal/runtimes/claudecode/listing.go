package claudecode

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/memo"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/listing"
)

const (
	maxText        = 1536
	defaultShare   = 0.01
	listingOpening = "The following skills are available for use with the Skill tool:\n"
)

var (
	escapes = strings.NewReplacer("<", "&lt;", ">", "&gt;")
	breaks  = memo.Regexp(`[\r\n\t]+`)
)

func frame(entries []driver.EntryText) string { return listing.Enclosed(listingOpening, entries, "") }

func (p *policy) entry(d *driver.Draft) driver.EntryText {
	label := labelOf(d)
	if p.overrides[d.ID].state == "name-only" && d.Source.Layer != driver.PluginLayer {
		entry := d.EntryOf("- " + label)
		entry.BuiltInLength, entry.NameOnly = 0, true
		return entry
	}
	return described(d, label, cmp.Or(p.perEntry, maxText))
}

func described(d *driver.Draft, label string, limit int) driver.EntryText {
	shown := escapes.Replace(d.Summary.ListedText)
	if strings.ContainsAny(shown, "\r\n\t") {
		shown = breaks().ReplaceAllString(shown, " ")
	}
	if text.UTF16.Len(shown) <= limit {
		entry := d.EntryOf("- " + label + ": " + shown)
		entry.BuiltInLength = min(entry.BuiltInLength, limit)
		return entry
	}
	shown = text.UTF16.Cut(shown, limit-1)
	entry := d.EntryOf("- " + label + ": " + shown + "…")
	kept := len(strings.NewReplacer("&lt;", "<", "&gt;", ">").Replace(shown))
	described := len(d.Summary.Description)
	if kept < described || d.Summary.ListedText == d.Summary.Description {
		entry.CutAt("description", kept, limit)
	} else {
		entry.CutAt("when_to_use", max(0, kept-described-len(" - ")), limit)
	}
	return entry
}

// labelOf adds a skill's name to its ID, if the skill can be called by it.
func labelOf(d *driver.Draft) string {
	alias := d.Alias
	if alias == "" || alias == d.ID {
		return d.ID
	}
	taken := slices.ContainsFunc(d.SameName(alias), func(other *driver.Draft) bool {
		return other.ID == alias && other.Loads() && len(other.Summary.Paths) == 0
	})
	if taken {
		return d.ID
	}
	return d.ID + " (" + escapes.Replace(alias) + ")"
}

// byRisingRank orders skills by rank, and so that within a source the first
// by name comes last.
func byRisingRank(a, b *driver.Draft) int {
	if a.Source.Rank != b.Source.Rank || a.Path == "" {
		return a.Source.Rank - b.Source.Rank
	}
	return cmp.Or(listing.LocaleCompare(b, a), strings.Compare(b.Path, a.Path))
}

func order(drafts []*driver.Draft) {
	sortReversed(drafts, func(a, b *driver.Draft) int {
		own := func(d *driver.Draft) bool { return d.Summary.Command && d.Source.Layer != driver.PluginLayer }
		if a.Path != "" && a.Source.Rank == b.Source.Rank || own(a) && own(b) {
			return listing.LocaleCompare(a, b)
		}
		return b.Source.Rank - a.Source.Rank
	})
}

// sortReversed is a stable sort for drafts that are mostly in the opposite
// order, which is the library's worst case.
func sortReversed(drafts []*driver.Draft, compare func(a, b *driver.Draft) int) {
	for start, end := 0, 1; start < len(drafts); end++ {
		if end == len(drafts) || compare(drafts[end-1], drafts[end]) <= 0 {
			slices.Reverse(drafts[start:end])
			start = end
		}
	}
	slices.SortStableFunc(drafts, compare)
}
