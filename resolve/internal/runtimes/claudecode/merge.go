package claudecode

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/precedence"
	"skillsp/schema/rule"
)

// identify lets a skill be called by its name too, unless its plugin's name has an @ or a slash.
func identify(m *driver.Member) {
	name, prefix := m.Summary.Name, m.Source.Prefix
	if name != "" && !strings.ContainsFunc(name, unicode.IsSpace) && !strings.ContainsAny(prefix, "@/") {
		m.Alias = prefix + strings.TrimPrefix(name, prefix)
	}
}

// merge loads a file that is reached twice only once, and then merges by ID.
func merge(drafts []*driver.Draft) {
	sortReversed(drafts, byRisingRank)
	for _, d := range drafts {
		dir := d.Source.Within
		if dir != "" && d.Loads() && !files.Within(dir, d.Setup.View.Real(d.Path)) {
			d.Status, d.Reason = driver.Skipped, message.New("a link leads out of its plugin")
			d.Notes = append(d.Notes, driver.Note{
				Rule: rule.SkillNotFound, Span: d.Summary.IDAt, Impact: driver.Drops,
				Effect: driver.SkipEffect, Cause: d.Reason, Advice: message.New("Copy the %s into the plugin.", driver.Noun),
			})
		}
	}
	scanned := func(d *driver.Draft) bool { return d.Path != "" && d.Loads() }
	precedence.LastWins(drafts, scanned, func(d *driver.Draft) string { return d.Setup.View.Real(d.Path) })
	for _, d := range drafts {
		taken := func(other *driver.Draft) bool { return other != d && other.ID == d.ID && other.Loads() }
		if dir := d.Source.AfterTouchIn; dir != "" && slices.ContainsFunc(d.SameName(d.ID), taken) {
			d.ID = files.Show(d.Setup.Launch, dir) + ":" + d.ID
		}
	}
	// The listing is made before skills with the same ID are merged, so an unlisted skill does not keep another off the list.
	offered := func(d *driver.Draft) bool { return d.Status == driver.Listed && len(d.Summary.Paths) == 0 }
	precedence.LastWins(drafts, offered, func(d *driver.Draft) string { return d.ID })
	listed := slices.DeleteFunc(slices.Clone(drafts), func(d *driver.Draft) bool { return !offered(d) })
	precedence.MergeByID(drafts)
	for _, d := range listed {
		if winner := d.ShadowedBy; winner != nil {
			d.Status, d.ShadowedBy = driver.Listed, nil
			d.Reason = message.New("%s has a higher priority, but is not on the model's list", d.Setup.PathOf(winner.Path))
		}
	}
}
