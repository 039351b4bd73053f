// Package trigger runs the requests that authors keep next to their skills. Find
// ranks them by word overlap, offline; Run asks a model at an endpoint that the
// user has named. It does not know how results are shown.
package trigger

import (
	"slices"

	"skillsp/analysis/match"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/evals"
)

// Test is one request of one skill, under one runtime.
type Test struct {
	Runtime  *resolve.Runtime
	ID, Path string // the skill's
	File     string // the evals file
	Request  evals.Request

	Unlisted message.Message // why the model does not see the skill; zero if it does
	match.Ranking

	// Run fills these in, once every run of the request has its reply.
	Answers []Answer
	Err     error // why this request has no answers, although the run went on

	listing *resolve.Listing
	digest  string // of the listing's text
}

// InputHash is a hash of all that the test's outcome depends on, except the model.
func (t Test) InputHash() string {
	return hashOf(t.Runtime.Name, t.ID, t.Request.Text, t.Request.ShouldTrigger, t.Unlisted, t.digest)
}

// Answer is the IDs of the skills that a model called in one reply: mostly one, or none.
type Answer []string

// Outcome is how a test has ended.
type Outcome int

// The outcomes.
const (
	Undecided Outcome = iota // no model has answered; word overlap is too weak to decide
	Passed
	Failed
)

// Outcome passes a test that went as its author expects in more than half of the runs.
func (t Test) Outcome() Outcome {
	switch {
	case !t.Unlisted.IsZero():
		return Failed
	case len(t.Answers) == 0:
		return Undecided
	case 2*t.PassedRuns() > len(t.Answers):
		return Passed
	default:
		return Failed
	}
}

// RanksAsExpected reports whether the skill is listed, and ranks first exactly if it should trigger.
func (t Test) RanksAsExpected() bool {
	return t.Unlisted.IsZero() && (t.Rank == 1) == t.Request.ShouldTrigger
}

// PassedRuns returns the number of runs that went as the author expects.
func (t Test) PassedRuns() int {
	n := 0
	for _, answer := range t.Answers {
		if slices.Contains(answer, t.ID) == t.Request.ShouldTrigger {
			n++
		}
	}
	return n
}

// Choice is a skill, or "" for none, with the number of runs in which the model chose it.
type Choice struct {
	ID   string
	Runs int
}

// Choices returns what the model chose, the most frequent first. A reply that
// calls several skills counts for the tested one, else for its first.
func (t Test) Choices() []Choice {
	var choices []Choice
	for _, answer := range t.Answers {
		id := ""
		if slices.Contains(answer, t.ID) {
			id = t.ID
		} else if len(answer) > 0 {
			id = answer[0]
		}
		if i := slices.IndexFunc(choices, func(c Choice) bool { return c.ID == id }); i >= 0 {
			choices[i].Runs++
		} else {
			choices = append(choices, Choice{id, 1})
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return b.Runs - a.Runs })
	return choices
}

// NeverCalled reports whether tests have failed with no call in any reply. A
// server may silently drop the tool, as llama.cpp does if the model's template has no place for it.
func NeverCalled(tests []Test) bool {
	failed := false
	for _, t := range tests {
		if slices.ContainsFunc(t.Answers, func(a Answer) bool { return len(a) > 0 }) {
			return false
		}
		failed = failed || len(t.Answers) > 0 && t.Outcome() == Failed
	}
	return failed
}
