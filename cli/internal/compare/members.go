package compare

import (
	"cmp"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// pair is one member on both sides. A side that does not have the member is nil.
type pair struct{ was, is *member }

// pairs matches the members of the two sides. A member may have moved, changed its ID, or both.
func (c *comparison) pairs(before, after loaded) (all []pair) {
	was, is := slices.Clone(before.members), slices.Clone(after.members)
	if !before.inUse || !after.inUse {
		// The change did not add or remove the skills that are built in, or that are in the home folder.
		project := c.after.Site(c.after.Dirs[0]).Project
		outsideProject := func(m *member) bool { return !files.Within(project, m.Path) }
		was, is = slices.DeleteFunc(was, outsideProject), slices.DeleteFunc(is, outsideProject)
	}
	for _, keyOf := range []func(*member) string{
		func(m *member) string { return m.ID + "\x00" + m.Path },
		func(m *member) string { return m.ID },
		func(m *member) string { return m.Path },
		func(m *member) string { return m.Description },
	} {
		type key struct {
			text     string
			subagent bool
		}
		waiting := map[key][]*member{}
		taken := map[*member]bool{}
		for _, m := range was {
			k := key{keyOf(m), m.subagent}
			if k.text != "" {
				waiting[k] = append(waiting[k], m)
			}
		}
		for _, m := range is {
			k := key{keyOf(m), m.subagent}
			if len(waiting[k]) > 0 {
				earlier := waiting[k][0]
				all = append(all, pair{earlier, m})
				taken[earlier], taken[m] = true, true
				waiting[k] = waiting[k][1:]
			}
		}
		isTaken := func(m *member) bool { return taken[m] }
		was, is = slices.DeleteFunc(was, isTaken), slices.DeleteFunc(is, isTaken)
	}
	for _, m := range was {
		all = append(all, pair{was: m})
	}
	for _, m := range is {
		all = append(all, pair{is: m})
	}
	return all
}

func (m *member) change(kind Kind, before, after string) Change {
	c := Change{Runtime: m.runtime, Kind: kind, ID: m.ID, Path: m.Path, Before: before, After: after}
	if m.subagent {
		c.Noun = Subagent
	}
	if (kind == Added || kind == Status) && m.Status != resolve.Listed {
		c.Reason = m.Reason
	}
	return c
}

func (m *member) approval() string {
	if m.Approval {
		return Needed
	}
	return NotNeeded
}

// summary returns the text by which the model chooses, and that text before any cut.
// White space is collapsed in both, so that different line breaks do not count as a change.
func (m *member) summary() (shown, whole string) {
	entry, _ := m.Entry()
	shown, lost := entry.Summary()
	return text.Squeeze(shown), text.Squeeze(shown + lost)
}

func (c *comparison) changes(p pair) (all []Change) {
	was, is := p.was, p.is
	switch {
	case was == nil:
		added := is.change(Added, "", string(is.Status))
		added.Description = text.Squeeze(is.Description)
		added.SameFile = is.Path == "" || c.before.View.IsFile(is.Path)
		return []Change{added}
	case is == nil:
		removed := was.change(Removed, string(was.Status), "")
		removed.SameFile = was.Path == "" || c.after.View.IsFile(was.Path)
		return []Change{removed}
	case was.ID != is.ID && was.Status != resolve.Skipped && is.Status != resolve.Skipped: // A broken file may have lost its name.
		removed, added := was.change(Removed, string(was.Status), ""), is.change(Added, "", string(is.Status))
		removed.OtherID, added.OtherID = is.ID, was.ID
		all = []Change{removed, added}
	}
	if was.Status != is.Status {
		status := is.change(Status, string(was.Status), string(is.Status))
		if is.Status == resolve.Skipped {
			status.ID = cmp.Or(was.ID, is.ID)
		}
		return append(all, status)
	}
	if is.Status != resolve.Listed {
		return all
	}
	if was.Approval != is.Approval {
		all = append(all, is.change(Approval, was.approval(), is.approval()))
	}
	before, wholeBefore := was.summary()
	after, wholeAfter := is.summary()
	if before != after {
		described := is.change(Description, before, after)
		described.SameText = wholeBefore == wholeAfter
		all = append(all, described)
	}
	return all
}
