package views

import (
	"math"
	"slices"

	"skillsp/analysis/trigger"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
)

// This file has a run of trigger tests without a model. A rank decides no test, so only the texts tell a miss from a hit.

const missMark = "⚠ "

// RankCount says how many of a skill's requests rank as its author expects.
type RankCount struct {
	Path      string // the skill's
	Text      string
	InputHash string // changes when the count is out of date
}

// rankTests counts all the requests of a skill, so that a run of one request does not change the count.
func rankTests(snapshot *workspace.Snapshot, skills []TestedSkill, wanted map[string]bool) TestReport {
	skills = slices.DeleteFunc(slices.Clone(skills), func(s TestedSkill) bool {
		return !slices.ContainsFunc(s.Requests, func(r TestRequest) bool { return wanted[r.ID] })
	})
	_, tests := chosenTests(snapshot, skills, func(TestRequest) bool { return true })
	byPlace := testsByPlace(tests)
	report := TestReport{Note: message.New("These ranks are word overlap, so they neither pass nor fail a test. A model may choose otherwise.")}
	for _, s := range skills {
		hits := 0
		var bases []string
		for _, r := range s.Requests {
			ranked := byPlace[placeOfTest(r.Test)]
			result := resultOf(r, ranked, "", nil)
			if len(ranked) > 0 {
				worst := worstRanked(ranked)
				result.Miss = !worst.RanksAsExpected()
				result.Label = marked(result.Miss, dotted(shortRank(worst), message.Verbatim(r.Label)))
				if !result.Miss {
					hits++
				}
			}
			bases = append(bases, result.InputHash)
			if wanted[r.ID] {
				report.Results = append(report.Results, result)
			}
		}
		count := message.New("%s of %s as expected, by words", message.Number(hits), message.Number(len(s.Requests)))
		report.Counts = append(report.Counts, RankCount{s.Skill.Path, marked(hits < len(s.Requests), count.String()), digest(bases)})
	}
	return report
}

// worstRanked returns the runtime's test that is furthest from what the author expects.
func worstRanked(tests []trigger.Test) trigger.Test {
	if i := slices.IndexFunc(tests, func(t trigger.Test) bool { return !t.Unlisted.IsZero() }); i >= 0 {
		return tests[i]
	}
	position := func(t trigger.Test) int {
		if t.Rank == 0 {
			return math.MaxInt
		}
		return t.Rank
	}
	byPosition := func(a, b trigger.Test) int { return position(a) - position(b) }
	if tests[0].Request.ShouldTrigger {
		return slices.MaxFunc(tests, byPosition)
	}
	return slices.MinFunc(tests, byPosition)
}

func shortRank(t trigger.Test) message.Message {
	switch {
	case !t.Unlisted.IsZero():
		return message.New("not listed")
	case t.Rank == 0:
		return message.New("no match")
	default:
		return message.New("rank %s", message.Number(t.Rank))
	}
}

func marked(miss bool, label string) string {
	if miss {
		return missMark + label
	}
	return label
}
