package engine

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/resolve/internal/driver"
)

// table is what one runtime does with the members of an index. A table never changes. The next table shares
// the drafts that an edit does not affect.
type table struct {
	*index
	setup   *setup
	view    *files.View // in which it was made
	drafts  []*draft    // by member
	partial bool        // it contains one group of many, so its listing means nothing

	borrowed []int32 // its numbers for the drafts that it shares with the table that it extends

	total  driver.Cost // of the rows
	order  *memo.Cell[order]
	sorted *memo.Cell[[]int32]
	fit    memo.Cell[driver.Fit]
}

// newTable returns a table that has no drafts yet.
func (s *setup) newTable(view *files.View, x *index) *table {
	return &table{index: x, setup: s, view: view, drafts: make([]*draft, len(x.members)), order: new(memo.Cell[order]), sorted: new(memo.Cell[[]int32])}
}

// settle makes a table without reusing an earlier one.
func (s *setup) settle(view *files.View, members []*member, partial bool) *table {
	x := newIndex(members)
	t := s.newTable(view, x)
	t.partial = partial
	var groups [][]*draft
	for i := range t.drafts {
		if t.drafts[i] == nil {
			groups = append(groups, t.merged(i))
		}
	}
	if s.Capacity != nil {
		turn := 0
		for _, d := range t.drafts {
			if d.Loads() && s.Capacity.Counts(&d.Draft) {
				turn++
				d.turn = turn
			}
		}
	}
	t.finish(groups)
	return t
}

// extended returns the table with further members, by rising rank. It shares each
// draft that has no competitor, since every plugin of a marketplace extends the same table.
func (t *table) extended(view *files.View, added []*member) *table {
	x, numbers := t.with(added)
	next := t.setup.newTable(view, x)
	next.borrowed = x.renumbered
	var groups [][]*draft
	for _, i := range numbers {
		if next.drafts[i] == nil {
			groups = append(groups, next.merged(i))
		}
	}
	for old, d := range t.drafts {
		i := int(x.renumbered[old])
		switch {
		case next.drafts[i] != nil:
		case d.group == nil:
			next.drafts[i] = d
			next.total = plus(next.total, d.Cost, 1)
		default:
			groups = append(groups, next.merged(i))
		}
	}
	next.finish(groups)
	return next
}

// numberOf returns the place of one of the table's drafts.
func (t *table) numberOf(d *draft) int {
	if t.borrowed == nil || t.drafts[d.number] == d {
		return d.number
	}
	return int(t.borrowed[d.number])
}

// merged puts new drafts for the group of a member into the table, and merges them.
func (t *table) merged(number int) []*draft {
	numbers := []int{number}
	isShared := func(key string) bool { return len(t.find(key)) > 1 }
	if m := t.members[number]; slices.ContainsFunc(m.keys[:], isShared) {
		numbers = competitorsOf(m, t.index)[0]
	}
	drafts := make([]*draft, len(numbers))
	for n, i := range numbers {
		drafts[n] = t.setup.draftOf(t.view, t.members[i], i)
		t.drafts[i] = drafts[n]
	}
	t.setup.merge(drafts)
	return drafts
}

// finish applies the capacity and the settings to merged groups, and adds their cost.
func (t *table) finish(groups [][]*draft) {
	s := t.setup
	for _, drafts := range groups {
		for _, d := range drafts {
			if s.Capacity != nil && d.turn > s.Capacity.Max {
				s.Capacity.Skip(&d.Draft)
			}
			if s.ApplySettings != nil && d.Loads() {
				s.ApplySettings(&d.Draft)
			}
		}
		joinLinked(drafts)
		for _, d := range drafts {
			if d.isRow() && s.Lister.Cost != nil && !t.partial {
				d.Cost = s.Lister.Cost(&d.Draft)
				t.total = plus(t.total, d.Cost, 1)
			}
			d.view = nil
		}
	}
}

// updated returns the table for a view in which the files at some real paths have other texts. It resolves
// again only the groups that a changed file has left or joined.
func (t *table) updated(view *files.View, realPaths []string) *table {
	s := t.setup
	x, changed := t.index.updated(s, view, realPaths)
	if len(changed) == 0 {
		return t
	}
	next := &table{
		index: x, setup: s, view: view, drafts: slices.Clone(t.drafts), borrowed: t.borrowed, total: t.total, order: t.order, sorted: t.sorted,
	}
	var groups [][]*draft
	for _, i := range changed {
		for _, old := range t.drafts[i].groupOrSelf() {
			if number := t.numberOf(old); next.drafts[number] == old {
				groups = append(groups, next.merged(number))
			}
		}
	}
	fresh := slices.Concat(groups...)
	if s.Capacity != nil && len(x.members) > s.Capacity.Max {
		for _, d := range fresh {
			d.turn = t.drafts[d.number].turn
			counted, counts := d.turn > 0, d.Loads() && s.Capacity.Counts(&d.Draft)
			if counted != counts {
				return s.settle(view, x.members, false) // the turn of every later draft changes
			}
		}
	}
	next.finish(groups)
	for _, d := range fresh {
		old := t.drafts[d.number]
		next.total = plus(next.total, old.Cost, -1)
		if !d.ranksAs(old) {
			next.order = new(memo.Cell[order])
		}
	}
	return next
}

func (d *draft) groupOrSelf() []*draft {
	if d.group == nil {
		return []*draft{d}
	}
	return d.group.drafts
}

// named returns the skills that go by a name in any letter case, by rising rank.
func (t *table) named(name string) (drafts []*draft) {
	for _, i := range t.find(idKey(name)) {
		drafts = append(drafts, t.drafts[i])
	}
	return drafts
}

func plus(c, other driver.Cost, times int) driver.Cost {
	return driver.Cost{Whole: c.Whole + times*other.Whole, Shortest: c.Shortest + times*other.Shortest}
}
