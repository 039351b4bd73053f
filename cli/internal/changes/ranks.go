package changes

import (
	"skillsp/cli/internal/compare"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// topRanks is how far down a change of rank is described. One new skill moves many of the ranks below that.
const topRanks = 3

func highest(r compare.Rank) int { return min(r.Before.Position(), r.After.Position()) }

func isLow(r compare.Rank) bool { return highest(r) > topRanks }

func sectionOf(r compare.Rank) sectionID {
	if r.IsBetter() {
		return betterSection
	}
	return worseSection
}

// rank describes a change of rank. A first place that was won or lost comes first in its section.
func (w *wording) rank(r compare.Rank) statement {
	const maxRequest = 80
	request := message.Verbatim(w.prose(clipped(text.Squeeze(r.Request), maxRequest)))
	if !r.ShouldTrigger {
		request = message.New("should not trigger for %s", request)
	}
	move := message.New("rank %s → %s", rankOf(r.Before), rankOf(r.After))
	switch {
	case r.After.Rank == 1 && r.Before.First != "":
		move = message.New("%s, taken from %s", move, w.name(r.Before.First))
	case r.After.Rank == 1 || r.After.First == "":
	case r.After.First == r.Before.First:
		move = message.New("%s, still goes to %s", move, w.name(r.After.First))
	default:
		move = message.New("%s, now goes to %s", move, w.name(r.After.First))
	}
	return statement{section: sectionOf(r), weight: highest(r), says: move, details: []message.Message{request}}
}

func rankOf(s compare.Standing) message.Message {
	if s.Rank == 0 {
		return message.New("none")
	}
	return message.New("%s", message.Number(s.Rank))
}

// lowRanks counts the requests of each section that no statement describes.
func lowRanks(ranks []compare.Rank) map[sectionID]message.Message {
	type key struct {
		section       sectionID
		path, request string
	}
	described := map[key]bool{} // in any runtime
	for _, r := range ranks {
		k := key{sectionOf(r), r.Skill.Path, r.Request}
		described[k] = described[k] || !isLow(r)
	}
	counts := map[sectionID]int{}
	for k, isDescribed := range described {
		if !isDescribed {
			counts[k.section]++
		}
	}
	lines := map[sectionID]message.Message{}
	for section, n := range counts {
		lines[section] = message.New("%s below rank %d, which --format json lists", message.Count(n, "request"), topRanks)
	}
	return lines
}
