package workspace

import (
	"maps"
	"slices"
	"strings"

	"skillsp/resolve"
)

// Mentioned returns the skill that an ID means within a skill, or nil: the
// copy that wins in a runtime that judges it. Skills that are not installed
// anywhere know each other too, the nearest first.
func (s *Snapshot) Mentioned(from *resolve.Skill, id string) *resolve.Verdict {
	if !isInstalled(from) {
		for _, v := range from.Verdicts {
			if v.ID == id {
				return v
			}
		}
		if guests := s.guestsAround(from)[id]; len(guests) > 0 {
			return slices.MaxFunc(guests, func(a, b *resolve.Verdict) int { return shared(from.Path, a.Path) - shared(from.Path, b.Path) })
		}
	}
	for _, v := range from.Verdicts {
		if found := v.Beside(id); found != nil {
			return found
		}
	}
	return nil
}

// Mentionable returns the skills that a skill can name, sorted by ID.
func (s *Snapshot) Mentionable(from *resolve.Skill) []*resolve.Verdict {
	var ids []string
	if !isInstalled(from) {
		ids = slices.Collect(maps.Keys(s.guestsAround(from)))
	}
	for _, v := range from.Verdicts {
		for _, other := range append(v.Company(), v) {
			ids = append(ids, other.ID)
		}
	}
	slices.Sort(ids)
	var found []*resolve.Verdict
	for _, id := range slices.Compact(ids) {
		if v := s.Mentioned(from, id); v != nil {
			found = append(found, v)
		}
	}
	return found
}

func isInstalled(s *resolve.Skill) bool {
	return slices.ContainsFunc(s.Verdicts, (*resolve.Verdict).Installed)
}

// guestsAround returns the skills of the scope that are not installed, by ID.
func (s *Snapshot) guestsAround(from *resolve.Skill) map[string][]*resolve.Verdict {
	scope := s.Around(from.Path)
	return s.guests.Get(strings.Join(scope.Dirs, "\x00"), func(string) map[string][]*resolve.Verdict {
		byID := map[string][]*resolve.Verdict{}
		for _, other := range scope.Skills() {
			for _, v := range other.Verdicts {
				if v.Status != resolve.Skipped && !isInstalled(other) {
					byID[v.ID] = append(byID[v.ID], v)
				}
			}
		}
		return byID
	})
}

// shared returns the length of the start that two paths have in common.
func shared(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
