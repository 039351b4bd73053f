package engine

import (
	"skillsp/internal/memo"
	"skillsp/internal/message"
)

// Draft is a verdict in the making. A runtime's merge and its settings change
// it; after that nobody does, and it may serve in many worlds.
type Draft struct {
	*Member
	Setup *Setup

	Path       string // "" for a built-in skill
	ID         string
	Status     Status
	Reason     message.Message
	ShadowedBy *Draft
	SameAs     *Draft // the path by which the runtime loads this very file
	Approval   bool

	Notes     []Note   // from its place and from settings
	rulings   []string // each setting that bears on it, in words
	ruledBy   []string // the files in which those stand
	refused   bool     // a call is denied
	Activated bool     // a touched file has brought it in after the start

	number int    // of its member, in the table that made it
	group  *group // nil if it has no rival
	turn   int    // among those that count toward the capacity, from 1
	whole  memo.Cell[Wording]
	Cost   Cost
}

// group is the drafts whose members are joined by shared keys. No draft outside has a bearing on them.
type group struct {
	drafts []*Draft // by rising rank, or as the merge has sorted them
	byKey  map[string][]*Draft
}

func (s *Setup) draftOf(m *Member, number int) *Draft {
	r := m.Reading
	d := &Draft{Member: m, Setup: s, number: number, Path: r.Path, ID: m.FirstID, Status: r.Status, Reason: r.Reason, Approval: r.Approval}
	if excluded := m.Source.Exclusion; excluded != nil {
		effect := SkipEffect
		if excluded.Reported {
			effect = message.Message{}
		}
		d.Status, d.Reason = Skipped, d.AddRuling(excluded.By, excluded.Verb, effect)
	}
	return d
}

// joinGroup makes drafts known to each other.
func joinGroup(drafts []*Draft) {
	if len(drafts) < 2 {
		return
	}
	g := &group{drafts, map[string][]*Draft{}}
	for _, d := range drafts {
		d.group = g
		for _, key := range d.keys {
			g.byKey[key] = append(g.byKey[key], d)
		}
	}
	delete(g.byKey, "")
}

// Loads reports whether the runtime knows the skill, by this path.
func (d *Draft) Loads() bool { return d.SameAs == nil && (d.Status == Listed || d.Status == Hidden) }

// Namesakes returns the skills that go by one of this skill's own names, in
// any letter case: as ID, alias, or folder or file name. They are by rising rank.
func (d *Draft) Namesakes(name string) []*Draft {
	if d.group == nil {
		return []*Draft{d}
	}
	return d.group.byKey[idKey(name)]
}

// isRow reports whether the skill asks for a place in the listing at the start.
func (d *Draft) isRow() bool { return d.Status == Listed && d.SameAs == nil && !d.Activated }

// ranksAs reports whether two drafts of one file take the same place in a listing.
func (d *Draft) ranksAs(other *Draft) bool {
	same := func(a, b *Draft) bool { return a == b || a != nil && b != nil && a.number == b.number }
	return d.ID == other.ID && d.keys == other.keys && d.Status == other.Status && d.isRow() == other.isRow() &&
		same(d.ShadowedBy, other.ShadowedBy) && same(d.SameAs, other.SameAs)
}
