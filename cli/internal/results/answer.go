package results

import (
	"cmp"
	"slices"

	"skillsp/analysis/trigger"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// This file has what a report says before any request.

// foldedRows is the length of a table in a folded report.
const foldedRows = 8

// rankCounts counts the requests of the listed skills.
type rankCounts struct {
	Should       int `json:"shouldTrigger"`
	First        int `json:"first"`
	ShouldNot    int `json:"shouldNotTrigger"`
	WronglyFirst int `json:"wronglyFirst"`
}

func countRanks(tests []trigger.Test) (c rankCounts) {
	for _, t := range tests {
		all, first := &c.Should, &c.First
		if !t.Request.ShouldTrigger {
			all, first = &c.ShouldNot, &c.WronglyFirst
		}
		if t.Unlisted.IsZero() {
			*all++
			if t.Rank == 1 {
				*first++
			}
		}
	}
	return c
}

// wentWell reports whether a test has passed or, without a model, ranks as its author expects.
func (r Report) wentWell(t trigger.Test) bool {
	if r.Model != "" {
		return t.Outcome() == trigger.Passed
	}
	return t.RanksAsExpected()
}

// printTotals prints a line for each runtime, since each has its own listing.
func (r Report) printTotals(w *terminal.Writer) {
	runtimes, byRuntime := r.byRuntime()
	for _, runtime := range runtimes {
		totals := Report{Tests: byRuntime[runtime], Model: r.Model}.totals()
		if len(runtimes) > 1 {
			totals = message.New("%s: %s", runtime.Title, totals)
		}
		w.Printf("%s\n", w.Styled(terminal.Bold, totals))
	}
}

func (r Report) byRuntime() (runtimes []*resolve.Runtime, tests map[*resolve.Runtime][]trigger.Test) {
	tests = map[*resolve.Runtime][]trigger.Test{}
	for _, t := range r.Tests {
		if tests[t.Runtime] == nil {
			runtimes = append(runtimes, t.Runtime)
		}
		tests[t.Runtime] = append(tests[t.Runtime], t)
	}
	return runtimes, tests
}

func (r Report) totals() message.Message {
	passed, failed, undecided := r.Count(trigger.Passed), r.Count(trigger.Failed), r.Count(trigger.Undecided)
	switch {
	case r.Model != "" && undecided > 0:
		return message.New("%s passed, %s failed, %s unanswered.", message.Number(passed), message.Number(failed), message.Number(undecided))
	case r.Model != "":
		return message.New("%s passed, %s failed.", message.Number(passed), message.Number(failed))
	}
	var sentences []message.Message
	c := countRanks(r.Tests)
	if c.Should > 0 {
		sentences = append(sentences, message.New("The right skill ranks first for %s of %s.", message.Number(c.First), message.Count(c.Should, "request")))
	}
	if c.ShouldNot > 0 {
		sentences = append(sentences, message.New("A skill that should not trigger ranks first for %s of %s.",
			message.Number(c.WronglyFirst), message.Count(c.ShouldNot, "request")))
	}
	if failed > 0 {
		sentences = append(sentences, message.New("%s failed, because the model does not see the skill.", message.Count(failed, "request")))
	}
	return message.Sentences(sentences...)
}

// taking is the requests that should go to one skill, and go to another.
type taking struct {
	By       *string `json:"by"` // nil for no skill
	From     string  `json:"from"`
	Requests int     `json:"requests"`
}

// takings returns the largest first. A request that goes the same way under several runtimes counts once,
// although only some of them put a plugin's prefix before an ID.
func (r Report) takings() []taking {
	type pair struct{ byName, fromPath string }
	type request struct {
		pair
		file string
		span text.Span
	}
	all, index, seen := []taking{}, map[pair]int{}, map[request]bool{}
	for _, t := range r.Tests {
		by, missed := r.takerOf(t)
		_, name := workspace.SplitID(by)
		one := request{pair{name, t.Path}, t.File, t.Request.Span}
		if !missed || seen[one] {
			continue
		}
		seen[one] = true
		if _, ok := index[one.pair]; !ok {
			index[one.pair] = len(all)
			all = append(all, taking{By: orNull(by), From: t.ID})
		}
		all[index[one.pair]].Requests++
	}
	slices.SortStableFunc(all, func(a, b taking) int {
		return cmp.Or(b.Requests-a.Requests, cmp.Compare(a.From, b.From), cmp.Compare(a.by(), b.by()))
	})
	return all
}

func (t taking) by() string { return *cmp.Or(t.By, new("")) }

// takerOf returns the skill that got a request in place of the right one, or "" if none did.
func (r Report) takerOf(t trigger.Test) (id string, missed bool) {
	if !t.Request.ShouldTrigger || !t.Unlisted.IsZero() || r.wentWell(t) {
		return "", false
	}
	if r.Model == "" {
		return t.Competitor, true
	}
	for _, choice := range t.Choices() {
		if choice.ID != t.ID {
			return choice.ID, true
		}
	}
	return "", false
}

func (r Report) printTakers(w *terminal.Writer, fold bool) {
	var rows []terminal.Row
	for _, t := range r.takings() {
		by := cmp.Or(message.Verbatim(t.by()), message.New("no skill"))
		rows = append(rows, terminal.Row{terminal.Number(t.Requests), terminal.Verbatim(t.From), {Text: by}})
	}
	heading := terminal.Row{
		terminal.Heading(message.New("requests")).AlignRight(), terminal.Heading(message.New("meant for")), terminal.Heading(message.New("taken by")),
	}
	printTable(w, heading, rows, fold)
}

// printSkills prints the skills for which the most requests went wrong. Those that have failed come first.
func (r Report) printSkills(w *terminal.Writer) {
	type result struct {
		tests         []trigger.Test
		failed, wrong int
	}
	var results []result
	for _, tests := range r.bySkill() {
		if wrong := slices.DeleteFunc(slices.Clone(tests), r.wentWell); len(wrong) > 0 {
			results = append(results, result{tests, Report{Tests: wrong}.Count(trigger.Failed), len(wrong)})
		}
	}
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Or(b.failed-a.failed, b.wrong-a.wrong) })
	runtimes, _ := r.byRuntime()
	var rows []terminal.Row
	seen := map[string]bool{}
	for _, s := range results {
		first := s.tests[0]
		if seen[first.Path] {
			continue // its worst runtime has a row
		}
		seen[first.Path] = true
		row := terminal.Row{terminal.Number(s.wrong), terminal.Number(len(s.tests)), {Text: idOf(first)}}
		if len(runtimes) > 1 {
			row = append(row, terminal.Verbatim(first.Runtime.Title).In(terminal.Faint))
		}
		if !first.Unlisted.IsZero() {
			row = append(row, terminal.Cell{Text: notListed(first), Style: terminal.Red})
		}
		rows = append(rows, row)
	}
	heading := terminal.Row{
		terminal.Heading(message.New("missed")).AlignRight(), terminal.Heading(message.New("of")).AlignRight(), terminal.Heading(message.New("skill")),
	}
	printTable(w, heading, rows, true)
}

func printTable(w *terminal.Writer, heading terminal.Row, rows []terminal.Row, fold bool) {
	if len(rows) == 0 {
		return
	}
	maxRows := len(rows)
	if fold {
		maxRows = foldedRows
	}
	w.Printf("\n")
	w.FirstRows(append([]terminal.Row{heading}, rows...), maxRows)
}
