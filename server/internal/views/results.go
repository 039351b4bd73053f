package views

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"skillsp/analysis/trigger"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// TestOutcome is how a request has ended.
type TestOutcome string

// The outcomes.
const (
	TestPassed    TestOutcome = "passed"
	TestUndecided TestOutcome = "undecided" // only ranked, or cancelled
	TestErrored   TestOutcome = "errored"   // a problem of the endpoint, not of the skill
	TestFailed    TestOutcome = "failed"
)

// TestResult is one request under all of its skill's runtimes. The worst outcome counts.
type TestResult struct {
	ID        string
	Outcome   TestOutcome
	Label     string // the request's; without a model, its mark and its rank come first
	Text      string
	Miss      bool   // without a model: it does not rank as its author expects
	InputHash string // changes when the result is out of date
}

// TestReport is the answer of one run.
type TestReport struct {
	Results []TestResult
	Counts  []RankCount     // without a model, for each skill in the run
	Note    message.Message // how to read the results
	Problem message.Message // concerns the whole run
}

// RunTests ranks the requests with these IDs, and asks the model if one is named.
func RunTests(ctx context.Context, snapshot *workspace.Snapshot, skills []TestedSkill, ids []string, model trigger.Options) TestReport {
	wanted := map[string]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	if model.Model == "" {
		return rankTests(snapshot, skills, wanted)
	}
	requests, tests := chosenTests(snapshot, skills, func(r TestRequest) bool { return wanted[r.ID] })
	_, stopped := trigger.Run(ctx, tests, model)
	var report TestReport
	byPlace := testsByPlace(tests)
	for _, r := range requests {
		report.Results = append(report.Results, resultOf(r, byPlace[placeOfTest(r.Test)], model.Model, stopped))
	}
	switch {
	case errors.Is(stopped, context.Canceled):
	case stopped != nil:
		report.Problem = message.Of(stopped)
	case len(requests) > 1 && trigger.NeverCalled(tests):
		report.Problem = message.New("%s called no skill in any reply; check that it supports tools", model.Model)
	}
	return report
}

// testPlace is the same for one request under each runtime.
type testPlace struct {
	skill, file string
	span        text.Span
}

func placeOfTest(t trigger.Test) testPlace { return testPlace{t.Path, t.File, t.Request.Span} }

func testsByPlace(tests []trigger.Test) map[testPlace][]trigger.Test {
	byPlace := map[testPlace][]trigger.Test{}
	for _, t := range tests {
		byPlace[placeOfTest(t)] = append(byPlace[placeOfTest(t)], t)
	}
	return byPlace
}

// chosenTests ranks in the listings that the lenses use. Skills with the same parent folder, plugins
// and runtimes share a listing, so it is made once, and a request that they share is asked once.
func chosenTests(snapshot *workspace.Snapshot, skills []TestedSkill, wanted func(TestRequest) bool) (requests []TestRequest, tests []trigger.Test) {
	var order []string
	groups := map[string][]trigger.Test{}
	for _, s := range skills {
		key := fmt.Sprintln(filepath.Dir(s.Skill.Dir), s.Skill.Site.Launch, snapshot.PluginsFor(s.Skill.Path).Own, s.Skill.Judges())
		for _, r := range s.Requests {
			if !wanted(r) {
				continue
			}
			if groups[key] == nil {
				order = append(order, key)
			}
			requests = append(requests, r)
			groups[key] = append(groups[key], r.Test)
		}
	}
	for _, key := range order {
		tests = append(tests, trigger.Ranked(snapshot.View, snapshot.SurveysFor(groups[key][0].Path), groups[key])...)
	}
	return requests, tests
}

// resultOf names the runtimes only where they disagree.
func resultOf(r TestRequest, tests []trigger.Test, model string, stopped error) TestResult {
	if len(tests) == 0 {
		return TestResult{ID: r.ID, Outcome: TestUndecided, Label: r.Label, Text: message.New("no runtime is selected for this skill").String()}
	}
	var (
		outcomes []TestOutcome
		bases    []string
		said     answers
	)
	for _, t := range tests {
		outcome, answer := testOutcome(t, model, stopped)
		said.add(t.Runtime, answer)
		outcomes = append(outcomes, outcome)
		bases = append(bases, t.InputHash())
	}
	labels := slices.Clone(said.distinct)
	if len(labels) > 1 {
		for i, answer := range said.distinct {
			labels[i] = message.New("%s: %s", message.And(said.runtimes[answer]), answer)
		}
	}
	order := []TestOutcome{TestFailed, TestErrored, TestUndecided, TestPassed}
	worst := slices.IndexFunc(order, func(o TestOutcome) bool { return slices.Contains(outcomes, o) })
	return TestResult{ID: r.ID, Outcome: order[worst], Label: r.Label, Text: dotted(labels...), InputHash: digest(bases)}
}

func testOutcome(t trigger.Test, model string, stopped error) (TestOutcome, message.Message) {
	switch {
	case !t.Unlisted.IsZero():
		return TestFailed, message.New("the model does not see this skill: %s", t.Unlisted)
	case model == "":
		return TestUndecided, message.New("by words: %s", rankOf(t.Ranking, t.Request.ShouldTrigger))
	case t.Err != nil:
		return TestErrored, message.Of(t.Err)
	case len(t.Answers) == 0 && errors.Is(stopped, context.Canceled):
		return TestUndecided, message.New("cancelled")
	case len(t.Answers) == 0:
		return TestErrored, message.Of(stopped)
	}
	choice := cmp.Or(message.Verbatim(text.Excerpt(t.Choices()[0].ID)), message.New("no skill"))
	switch {
	case t.Outcome() == trigger.Passed:
		return TestPassed, message.New("%s chose %s", model, choice)
	case t.Request.ShouldTrigger:
		return TestFailed, message.New("%s chose %s, not %s", model, choice, text.Excerpt(t.ID))
	default:
		return TestFailed, message.New("%s chose %s, but should not", model, choice)
	}
}
