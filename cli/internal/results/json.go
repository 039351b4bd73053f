package results

import (
	"skillsp/analysis/trigger"
	"skillsp/cli/internal/terminal"
)

type jsonResult struct {
	Runtime       string   `json:"runtime"`
	Skill         string   `json:"skill"`
	Path          string   `json:"path"`
	File          string   `json:"file"`
	Request       string   `json:"request"`
	ShouldTrigger bool     `json:"shouldTrigger"`
	Rank          *int     `json:"rank"`
	Competitor    *string  `json:"rival"`
	Chosen        *string  `json:"chosen"`
	Pass          *bool    `json:"pass"`
	Runs          int      `json:"runs,omitempty"`
	Rate          *float64 `json:"rate,omitempty"`
	Reason        string   `json:"reason,omitempty"`
	Error         string   `json:"error,omitempty"`
}

type jsonUnread struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// JSON prints the result of every test, and the totals.
func JSON(w *terminal.Writer, r Report) error {
	results := make([]jsonResult, len(r.Tests))
	for i, t := range r.Tests {
		result := jsonResult{
			Runtime: t.Runtime.Name, Skill: t.ID, Path: w.Show(t.Path), File: w.Show(t.File),
			Request: t.Request.Text, ShouldTrigger: t.Request.ShouldTrigger,
			Rank: orNull(t.Rank), Competitor: orNull(t.Competitor), Runs: len(t.Answers),
			Reason: t.Unlisted.String(), Error: r.unanswered(t).String(),
		}
		if outcome := t.Outcome(); outcome != trigger.Undecided {
			result.Pass = new(outcome == trigger.Passed)
		}
		if len(t.Answers) > 0 {
			result.Chosen = orNull(t.Choices()[0].ID)
			result.Rate = new(float64(t.PassedRuns()) / float64(len(t.Answers)))
		}
		results[i] = result
	}
	unread := make([]jsonUnread, len(r.Unread))
	for i, u := range r.Unread {
		unread[i] = jsonUnread{w.Show(u.Path), u.Line, u.Cause.String()}
	}
	return w.JSON(struct {
		Failed  int          `json:"failed"`
		Passed  int          `json:"passed"`
		Ranks   rankCounts   `json:"ranks"`
		Taken   []taking     `json:"taken"`
		Unread  []jsonUnread `json:"unread"`
		Results []jsonResult `json:"results"`
	}{r.Count(trigger.Failed), r.Count(trigger.Passed), countRanks(r.Tests), r.takings(), unread, results})
}

// orNull makes a zero value null in JSON.
func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}
