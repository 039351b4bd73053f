package engine

import (
	"path/filepath"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// draft is a driver.Draft with its place in a table.
type draft struct {
	driver.Draft
	setup  *setup
	member *member
	view   *files.View // for ReadAgain; a finished draft has none, as it outlasts the view
	number int         // of its member, in the table that made it
	group  *group      // nil if it has no competitor
	turn   int         // among those that count toward the capacity, from 1
}

// group is the drafts whose members are connected by shared keys. No draft outside the group affects them.
type group struct {
	drafts []*draft // by rising rank, or as the merge has sorted them
	byKey  map[string][]*driver.Draft
	owners map[*driver.Draft]*draft
}

func (s *setup) draftOf(view *files.View, m *member, number int) *draft {
	r := m.Summary
	d := &draft{setup: s, member: m, view: view, number: number, Draft: driver.Draft{
		Member: &m.Member, Setup: &s.Setup, Path: r.Path, ID: m.FirstID, Status: r.Status, Reason: r.Reason, Approval: r.Approval,
	}}
	d.Surroundings = d
	if excluded := m.Source.Exclusion; excluded != nil {
		effect := driver.SkipEffect
		if excluded.Reported {
			effect = message.Message{}
		}
		d.Status, d.Reason = driver.Skipped, d.AddSettingEffect(excluded.By, excluded.Verb, effect)
	}
	return d
}

// forRuntime returns the part of each draft that a runtime sees.
func forRuntime(drafts []*draft) []*driver.Draft {
	inner := make([]*driver.Draft, len(drafts))
	for i, d := range drafts {
		inner[i] = &d.Draft
	}
	return inner
}

// ownersOf is the way back from forRuntime.
func ownersOf(drafts []*draft) map[*driver.Draft]*draft {
	owners := make(map[*driver.Draft]*draft, len(drafts))
	for _, d := range drafts {
		owners[&d.Draft] = d
	}
	return owners
}

// merge makes the drafts of one group known to each other, and lets the runtime
// decide between them. It leaves them in the order in which the runtime has put them.
func (s *setup) merge(drafts []*draft) {
	inner := forRuntime(drafts)
	if len(drafts) == 1 {
		s.Merge(inner)
		return
	}
	g := &group{drafts, map[string][]*driver.Draft{}, ownersOf(drafts)}
	for _, d := range drafts {
		d.group = g
		for _, key := range d.member.keys {
			g.byKey[key] = append(g.byKey[key], &d.Draft)
		}
	}
	delete(g.byKey, "")
	s.Merge(inner)
	for i, d := range inner {
		drafts[i] = g.owners[d]
	}
}

// ReadAgain implements driver.Surroundings.
func (d *draft) ReadAgain() *driver.Reading { return d.setup.readIn(d.view, d.member) }

// SameName implements driver.Surroundings.
func (d *draft) SameName(name string) []*driver.Draft {
	if d.group == nil {
		return []*driver.Draft{&d.Draft}
	}
	return d.group.byKey[idKey(name)]
}

// inGroup returns the draft of this one's group that a runtime sees as inner. For nil it returns nil.
func (d *draft) inGroup(inner *driver.Draft) *draft {
	switch inner {
	case nil:
		return nil
	case &d.Draft:
		return d
	default:
		return d.group.owners[inner]
	}
}

// winner returns the draft that shadows this one, or nil.
func (d *draft) winner() *draft { return d.inGroup(d.ShadowedBy) }

// original returns the draft of the path by which the runtime loads this very file, or nil.
func (d *draft) original() *draft { return d.inGroup(d.SameAs) }

// joinLinked finds each file that is shadowed by itself under another path, and gives it the verdict of
// that path.
func joinLinked(drafts []*draft) {
	for _, d := range drafts {
		winner := d.ShadowedBy
		if winner == nil || !filepath.IsAbs(d.Path) || d.setup.realPath(winner.Path) != d.setup.realPath(d.Path) {
			continue
		}
		d.SameAs = winner
		d.ID = winner.ID
		d.Status = winner.Status
		d.Approval = winner.Approval
		d.ShadowedBy = winner.ShadowedBy
	}
}

// isRow reports whether the skill needs an entry in the listing when the runtime starts.
func (d *draft) isRow() bool { return d.Status == driver.Listed && d.SameAs == nil && !d.Activated }

// ranksAs reports whether two drafts of one file take the same place in a listing.
func (d *draft) ranksAs(other *draft) bool {
	same := func(a, b *draft) bool { return a == b || a != nil && b != nil && a.number == b.number }
	return d.ID == other.ID && d.member.keys == other.member.keys && d.Status == other.Status && d.isRow() == other.isRow() &&
		same(d.winner(), other.winner()) && same(d.original(), other.original())
}
