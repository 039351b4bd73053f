package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/parallel"
	"skillsp/resolve/internal/driver"
)

// member is a driver.Member with the keys by which an index finds it.
type member struct {
	driver.Member
	keys    [5]string   // the keys that it shares with its competitors: names in lower case, and its real path
	fetched *files.File // its text, if that is downloaded or inline and so not in the view
}

// memberOf completes a member from its reading.
func (s *setup) memberOf(src *driver.Source, r *driver.Reading) *member {
	m := &member{Member: driver.Member{Source: src, Reading: r, FirstID: src.Prefix + r.ID}}
	written := m.FirstID
	if s.Identify != nil {
		s.Identify(&m.Member)
	}
	keys := [...]string{idKey(m.FirstID), idKey(written), strings.ToLower(r.Stem), strings.ToLower(m.Alias), s.realPath(r.Path)}
	for i, key := range keys {
		if !slices.Contains(m.keys[:i], key) {
			m.keys[i] = key
		}
	}
	return m
}

// idKey returns the key of an ID. Skills with an empty ID compete with each other too.
func idKey(id string) string { return cmp.Or(strings.ToLower(id), "\x00") }

// realPath is View.Real for a path that may be a URL, or the path of a built-in skill.
func (s *setup) realPath(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	return s.View.Real(path)
}

// load reads the candidates of sources, on every core.
func (s *setup) load(w *World, sources ...*driver.Source) (members []*member) {
	for _, src := range sources {
		candidates := candidatesToward(src, w.view, w.only)
		loaded := make([]*member, len(candidates))
		parallel.Each(len(loaded), func(i int) {
			fetched := src.Inline
			if src.Remote != nil {
				fetched = src.Remote.Skills[i].File
			}
			loaded[i] = s.memberOf(src, s.read(w.view, candidates[i], fetched, src.Layer))
			loaded[i].fetched = fetched
		})
		members = append(members, loaded...)
	}
	return members
}

// index finds members by their keys. It never changes.
type index struct {
	view      *files.View // in which the members were read
	members   []*member   // by rising rank
	byKey     map[string][]int
	unindexed []int // the members whose current keys are not in byKey

	// An index that adds members to another leaves that one's keys where they are.
	inherited  map[string][]int // by the other's numbers
	renumbered []int32          // from those to its own
}

// maxUnindexed is the largest number of members for which a linear search is faster than an index.
const maxUnindexed = 16

func newIndex(view *files.View, members []*member) *index {
	slices.SortStableFunc(members, func(a, b *member) int { return a.Source.Rank - b.Source.Rank })
	x := &index{view: view, members: members}
	if len(members) <= maxUnindexed {
		for i := range members {
			x.unindexed = append(x.unindexed, i)
		}
		return x
	}
	x.byKey = make(map[string][]int, 2*len(members))
	for i := range members {
		x.addKeys(i)
	}
	return x
}

// with returns an index with further members, and their numbers in it. The added members must be sorted by
// rising rank. Each comes before the old members of the same rank. The receiver must not have inherited
// keys itself.
func (x *index) with(added []*member) (next *index, numbers []int) {
	next = &index{
		view: x.view, members: make([]*member, 0, len(x.members)+len(added)), byKey: map[string][]int{},
		inherited: x.byKey, renumbered: make([]int32, len(x.members)),
	}
	for old := 0; old < len(x.members) || len(added) > 0; {
		number := len(next.members)
		if len(added) == 0 || old < len(x.members) && x.members[old].Source.Rank < added[0].Source.Rank {
			next.members = append(next.members, x.members[old])
			next.renumbered[old] = int32(number)
			old++
			continue
		}
		next.members = append(next.members, added[0])
		numbers = append(numbers, number)
		added = added[1:]
		next.addKeys(number)
	}
	for _, i := range x.unindexed {
		next.unindexed = append(next.unindexed, int(next.renumbered[i]))
	}
	return next, numbers
}

func (x *index) addKeys(number int) {
	for _, key := range x.members[number].keys {
		if key != "" {
			x.byKey[key] = append(x.byKey[key], number)
		}
	}
}

// find returns the members that have a key, in order. The caller must not change them.
func (x *index) find(key string) []int {
	if key == "" || len(x.unindexed) == 0 && x.inherited[key] == nil {
		return x.byKey[key]
	}
	var found, inherited []int
	for _, i := range x.inherited[key] {
		inherited = append(inherited, int(x.renumbered[i]))
	}
	for _, some := range [][]int{x.byKey[key], inherited, x.unindexed} {
		for _, i := range some {
			if slices.Contains(x.members[i].keys[:], key) {
				found = append(found, i)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// at returns the member of the highest rank that has a path.
func (x *index) at(s *setup, path string) (int, bool) {
	for _, i := range slices.Backward(x.find(s.realPath(path))) {
		if x.members[i].Reading.Path == path {
			return i, true
		}
	}
	return 0, false
}

// updated returns the index for another view that has the same files and folders, and the numbers of the
// members that have changed.
func (x *index) updated(s *setup, view *files.View) (next *index, changed []int) {
	next = &index{view, x.members, x.byKey, x.unindexed, x.inherited, x.renumbered}
	paths, _ := view.Changed(x.view)
	for _, path := range paths {
		for _, i := range x.find(path) {
			old := x.members[i]
			r := s.read(view, old.Reading.Candidate, old.fetched, old.Source.Layer)
			if r == old.Reading {
				continue
			}
			changed = append(changed, i)
			if len(changed) == 1 {
				next.members = slices.Clone(x.members)
				next.unindexed = slices.Clone(x.unindexed)
			}
			next.members[i] = s.memberOf(old.Source, r)
			next.members[i].fetched = old.fetched
			if next.members[i].keys != old.keys && !slices.Contains(next.unindexed, i) {
				next.unindexed = append(next.unindexed, i)
			}
		}
	}
	if len(next.unindexed) > maxUnindexed {
		next = newIndex(view, next.members)
	}
	return next, changed
}

// competitorsOf returns, for each of the indexes, the members that are connected to start by a chain of
// shared keys. Only these can affect its verdict.
func competitorsOf(start *member, indexes ...*index) [][]int {
	found := make([][]int, len(indexes))
	seen := map[string]bool{"": true}
	for queue := []*member{start}; len(queue) > 0; queue = queue[1:] {
		for _, key := range queue[0].keys {
			if seen[key] {
				continue
			}
			seen[key] = true
			for n, x := range indexes {
				for _, i := range x.find(key) {
					found[n] = append(found[n], i)
					if x.members[i] != start {
						queue = append(queue, x.members[i])
					}
				}
			}
		}
	}
	for n := range found {
		slices.Sort(found[n])
		found[n] = slices.Compact(found[n])
	}
	return found
}
