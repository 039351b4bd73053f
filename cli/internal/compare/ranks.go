package compare

import (
	"math"
	"slices"

	"skillsp/analysis/trigger"
	"skillsp/internal/files"
	"skillsp/resolve"
)

// Rank is a request of an evals file, for which its skill has another rank in one runtime.
type Rank struct {
	Skill         Change // names the skill and the runtime
	File          string // the evals file
	Request       string
	ShouldTrigger bool
	Before, After Standing
}

// Standing is where a skill is among those that share words with a request.
type Standing struct {
	Rank  int    // from 1; 0 if the skill shares no word, or is not listed
	First string // the ID of the skill that ranks first; "" if there is none
}

// Position is the rank as a number that can be compared: no rank comes last.
func (s Standing) Position() int {
	if s.Rank == 0 {
		return math.MaxInt
	}
	return s.Rank
}

// IsBetter reports whether the skill has moved the way that the request's author wants.
func (r Rank) IsBetter() bool { return (r.After.Position() < r.Before.Position()) == r.ShouldTrigger }

func standingOf(t trigger.Test) Standing {
	if t.Rank == 1 {
		return Standing{t.Rank, t.ID}
	}
	return Standing{t.Rank, t.Competitor}
}

// ranks compares one runtime's listings. It ranks the later side's requests in both, so that an edit of a
// request is no change. It reads no evals file if the listings are the same.
func (c *comparison) ranks(before, after loaded, pairs []pair) (all []Rank) {
	sameListing := func(a, b resolve.Survey) bool { return a.Listing().Text == b.Listing().Text }
	if slices.EqualFunc(before.surveys, after.surveys, sameListing) {
		return nil
	}
	var earlier, later []trigger.Test
	byOldPath, byPath := map[string]*member{}, map[string]*member{}
	for _, p := range pairs {
		if p.was == nil || p.is == nil || p.is.subagent || !files.Within(c.after.Dirs[0], p.is.Path) {
			continue
		}
		byOldPath[p.was.Path], byPath[p.is.Path] = p.is, p.is
		for _, t := range trigger.Of(c.after.Snapshot, p.is.Path).Tests {
			later = append(later, t)
			t.Path = p.was.Path
			earlier = append(earlier, t)
		}
	}
	type key struct {
		skill         *member
		request       string
		shouldTrigger bool
	}
	standings := map[key]Standing{}
	for _, t := range trigger.Ranked(c.before.View, before.surveys, earlier) {
		standings[key{byOldPath[t.Path], t.Request.Text, t.Request.ShouldTrigger}] = standingOf(t)
	}
	for _, t := range trigger.Ranked(c.after.View, after.surveys, later) {
		k := key{byPath[t.Path], t.Request.Text, t.Request.ShouldTrigger}
		if was, ok := standings[k]; ok && was.Rank != t.Rank {
			all = append(all, Rank{k.skill.change("", "", ""), t.File, k.request, k.shouldTrigger, was, standingOf(t)})
		}
		delete(standings, k) // Several files may have the same request.
	}
	return all
}
