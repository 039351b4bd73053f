package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"skillsp/analysis/trigger"
	"skillsp/internal/text"
)

// testResult is a trigger.Test in JSON.
type testResult struct {
	Runtime       string   `json:"runtime"`
	Skill         string   `json:"skill"`
	Path          string   `json:"path"`
	File          string   `json:"file"`
	Request       string   `json:"request"`
	ShouldTrigger bool     `json:"shouldTrigger"`
	Rank          *int     `json:"rank"`
	Rival         *string  `json:"rival"`
	Chosen        *string  `json:"chosen"`
	Pass          *bool    `json:"pass"`
	Runs          int      `json:"runs,omitempty"`
	Rate          *float64 `json:"rate,omitempty"`
	Reason        string   `json:"reason,omitempty"`
	Error         string   `json:"error,omitempty"`
}

func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func (a *app) printTestJSON(r testReport) error {
	results := make([]testResult, len(r.tests))
	for i, t := range r.tests {
		result := testResult{
			Runtime: t.Runtime.Name, Skill: t.ID, Path: a.show(t.Path), File: a.show(t.File), Request: t.Request.Text, ShouldTrigger: t.Request.ShouldTrigger,
			Rank: orNull(t.Rank), Rival: orNull(t.Rival), Runs: len(t.Answers), Reason: t.Unlisted.TODO(), Error: r.unanswered(t),
		}
		if outcome := t.Outcome(); outcome != trigger.Undecided {
			result.Pass = new(outcome == trigger.Passed)
		}
		if len(t.Answers) > 0 {
			result.Chosen, result.Rate = orNull(t.Choices()[0].ID), new(float64(t.Right())/float64(len(t.Answers)))
		}
		results[i] = result
	}
	return a.printJSON(map[string]any{"passed": r.count(trigger.Passed), "failed": r.count(trigger.Failed), "results": results})
}

// unanswered says why a model gave a test no outcome, or returns "".
func (r testReport) unanswered(t trigger.Test) string {
	if err := cmp.Or(t.Err, r.stopped); err != nil && t.Outcome() == trigger.Undecided {
		return err.Error()
	}
	return ""
}

func (a *app) printTests(r testReport) {
	replies := r.tally.Asked + r.tally.Cached
	if len(r.tests) == 0 || r.stopped != nil && replies == 0 {
		return
	}
	for _, tests := range r.bySkill() {
		first := tests[0]
		a.printf("%s  %s\n", a.paint(bold, cmp.Or(first.ID, "(no ID)")), a.paint(faint, a.brief(a.show(first.Path))+", "+first.Runtime.Title))
		switch {
		case !first.Unlisted.IsZero():
			a.printf("  %s  %s\n", a.paint(red, "fail"), text.Printable(notListed(first)))
		case r.model == "":
			a.printRanks(tests)
		default:
			a.printAnswers(tests)
		}
		a.printf("\n")
	}
	failed, open := r.count(trigger.Failed), r.count(trigger.Undecided)
	if r.model == "" {
		a.printf("%s ranked, %s failed. A rank is word overlap, and fails no test: ask a model with --model and --endpoint.\n", text.Count(open, "request"), text.Number(failed))
		return
	}
	a.printf("%s passed, %s failed", text.Number(r.count(trigger.Passed)), text.Number(failed))
	if open > 0 {
		a.printf(", %s unanswered", text.Number(open))
	}
	a.printf(". %s from %s, %s cached.\n", text.Count(replies-r.tally.Failed, "answer"), text.Printable(r.model), text.Number(r.tally.Cached))
}

func (a *app) printRanks(tests []trigger.Test) {
	table := [][]cell{{{text: "rank", style: faint, right: true}, {text: "should", style: faint}, {text: "request", style: faint}, {text: "rival", style: faint}}}
	for _, t := range tests {
		rank := cell{text: "-", style: green, right: true}
		if t.Rank > 0 {
			rank.text = strconv.Itoa(t.Rank)
		}
		if (t.Rank == 1) != t.Request.ShouldTrigger {
			rank.style = yellow
		}
		table = append(table, []cell{rank, {text: should(t)}, {text: text.Excerpt(t.Request.Text)}, {text: t.Rival}})
	}
	a.printTable(table)
}

func (a *app) printAnswers(tests []trigger.Test) {
	table := [][]cell{{{}, {text: "should", style: faint}, {text: "request", style: faint}, {text: "chosen", style: faint}}}
	for _, t := range tests {
		outcome, note := cell{text: "-", style: faint}, choices(t)
		switch {
		case t.Err != nil:
			outcome, note = cell{text: "error", style: yellow}, t.Err.Error()
		case t.Outcome() == trigger.Passed:
			outcome = cell{text: "pass", style: green}
		case t.Outcome() == trigger.Failed:
			outcome = cell{text: "fail", style: red}
		}
		if len(t.Answers) > 1 {
			outcome.text += fmt.Sprintf(" %d/%d", t.Right(), len(t.Answers))
		}
		table = append(table, []cell{outcome, {text: should(t)}, {text: text.Excerpt(t.Request.Text)}, {text: note}})
	}
	a.printTable(table)
}

func should(t trigger.Test) string {
	if t.Request.ShouldTrigger {
		return "trigger"
	}
	return "not trigger"
}

func notListed(t trigger.Test) string {
	return "the model does not see this skill: " + t.Unlisted.TODO()
}

// choices words what the model chose: "inbox", or "inbox (2), no skill (1)".
func choices(t trigger.Test) string {
	var words []string
	for _, c := range t.Choices() {
		word := cmp.Or(c.ID, "no skill")
		if c.Runs < len(t.Answers) {
			word += fmt.Sprintf(" (%d)", c.Runs)
		}
		words = append(words, word)
	}
	return strings.Join(words, ", ")
}
