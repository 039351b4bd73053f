package engine

import (
	"cmp"
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/internal/parallel"
	"skillsp/resolve/internal/driver"
)

// member is a driver.Member with the keys by which an index finds it.
type member struct {
	driver.Member
	summary *summary    // the whole of Member.Summary
	keys    [5]string   // the keys that it shares with its competitors: names in lower case, and its real path
	fetched *files.File // its text, if that is downloaded or inline and so not in the view
}

// memberOf completes a member from its summary.
func (s *setup) memberOf(src *driver.Source, r *summary, fetched *files.File) *member {
	m := &member{Member: driver.Member{Source: src, Summary: &r.Summary, FirstID: src.Prefix + r.ID}, summary: r, fetched: fetched}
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

// load summarizes the candidates of sources, on every core.
func (s *setup) load(view *files.View, sources ...*driver.Source) (members []*member) {
	for _, src := range sources {
		scan := candidatesOf
		if src.Plugin != "" {
			scan = keptCandidatesOf // several plugins may share a folder
		}
		candidates := scan(src, view)
		loaded := make([]*member, len(candidates))
		parallel.Each(len(loaded), func(i int) {
			fetched := src.Inline
			if src.Remote != nil {
				fetched = src.Remote.Skills[i].File
			}
			loaded[i] = s.memberOf(src, s.summaryOf(view, candidates[i], fetched, src.Layer), fetched)
		})
		members = append(members, loaded...)
	}
	return members
}

// index finds members by their keys. It never changes.
type index struct {
	members []*member // by rising rank
	byKey   incremental.Sorted[keyed]

	// An index that adds members to another leaves that one's keys where they are.
	inherited  incremental.Sorted[keyed] // by the other's numbers
	renumbered []int32                   // from those to its own
}

// keyed is the number of a member under the hash of one of its keys.
type keyed struct {
	hash   uint32
	number int32
}

func (k keyed) Compare(other keyed) int {
	return cmp.Or(cmp.Compare(k.hash, other.hash), cmp.Compare(k.number, other.number))
}

var keySeed = maphash.MakeSeed()

func hashOf(key string) uint32 { return uint32(maphash.String(keySeed, key)) }

// appendKeys appends the entries of a member that has a number.
func appendKeys(entries []keyed, m *member, number int) []keyed {
	for _, key := range m.keys {
		if key != "" {
			entries = append(entries, keyed{hashOf(key), int32(number)})
		}
	}
	return entries
}

func newIndex(members []*member) *index {
	slices.SortStableFunc(members, func(a, b *member) int { return a.Source.Rank - b.Source.Rank })
	entries := make([]keyed, 0, 2*len(members))
	for i, m := range members {
		entries = appendKeys(entries, m, i)
	}
	x := &index{members: members}
	x.byKey = x.byKey.With(nil, entries)
	return x
}

// with returns an index with further members, and their numbers in it. The added members must be sorted by
// rising rank. Each comes before the old members of the same rank. The receiver must not have inherited
// keys itself.
func (x *index) with(added []*member) (next *index, numbers []int) {
	next = &index{members: make([]*member, 0, len(x.members)+len(added)), inherited: x.byKey, renumbered: make([]int32, len(x.members))}
	var entries []keyed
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
		entries = appendKeys(entries, added[0], number)
		added = added[1:]
	}
	next.byKey = next.byKey.With(nil, entries)
	return next, numbers
}

// find returns the members that have a key, in order.
func (x *index) find(key string) (found []int) {
	if key == "" {
		return nil
	}
	first := keyed{hash: hashOf(key)}
	// Hashes may collide, and an inherited key may be out of date.
	add := func(number int32) {
		if slices.Contains(x.members[number].keys[:], key) {
			found = append(found, int(number))
		}
	}
	for entry := range x.byKey.From(first) {
		if entry.hash != first.hash {
			break
		}
		add(entry.number)
	}
	for entry := range x.inherited.From(first) {
		if entry.hash != first.hash {
			break
		}
		add(x.renumbered[entry.number])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// at returns the member of the highest rank that has a path.
func (x *index) at(s *setup, path string) (int, bool) {
	for _, i := range slices.Backward(x.find(s.realPath(path))) {
		if x.members[i].Summary.Path == path {
			return i, true
		}
	}
	return 0, false
}

// updated returns the index for a view in which the files at some real paths have other texts, and the numbers
// of the members that have changed.
func (x *index) updated(s *setup, view *files.View, realPaths []string) (next *index, changed []int) {
	next = new(*x)
	var removed, added []keyed
	for _, path := range realPaths {
		for _, i := range x.find(path) {
			old := x.members[i]
			r := s.summaryOf(view, old.Summary.Candidate, old.fetched, old.Source.Layer)
			if r == old.summary {
				continue
			}
			if changed == nil {
				next.members = slices.Clone(x.members)
			}
			changed = append(changed, i)
			next.members[i] = s.memberOf(old.Source, r, old.fetched)
			if next.members[i].keys != old.keys {
				removed, added = appendKeys(removed, old, i), appendKeys(added, next.members[i], i)
			}
		}
	}
	if added != nil {
		next.byKey = x.byKey.With(removed, added)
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
