package results

import (
	"cmp"
	"slices"
	"strconv"

	"skillsp/analysis/trigger"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// The headings that both kinds of table have, and the label of a failed test.
var (
	shouldHeading  = terminal.Heading(message.New("should"))
	requestHeading = terminal.Heading(message.New("request"))
	failLabel      = message.New("fail")
)

// Text prints the answer: the totals, and which skill takes requests from which. A table for each skill and runtime
// follows. With fold, a long report has only the requests that went wrong, or else only their number for each skill.
func Text(w *terminal.Writer, r Report, fold bool) {
	stoppedAtOnce := r.Stopped != nil && r.replies() == 0
	if len(r.Tests) == 0 || stoppedAtOnce {
		return
	}
	fold = fold && !fitsScreen(r.bySkill())
	r.printTotals(w)
	r.printTakers(w, fold)
	wrong := Report{Tests: slices.DeleteFunc(slices.Clone(r.Tests), r.wentWell), Model: r.Model}
	switch {
	case !fold:
		r.printRequests(w)
	case fitsScreen(wrong.bySkill()):
		wrong.printRequests(w)
	default:
		r.printSkills(w)
	}
	w.Printf("\n")
	if fold {
		w.Say(message.New("--all prints every request."))
	}
	if r.Model == "" {
		w.Say(message.New("Ranks are word overlap, not a model's choice; --model asks one."))
	} else {
		answers := message.Count(r.replies()-r.Tally.Failed, "answer")
		w.Say(message.New("%s from %s, %s cached.", answers, text.Printable(r.Model), message.Number(r.Tally.Cached)))
	}
}

// fitsScreen reports whether the tables of some skills are short enough not to be folded.
func fitsScreen(skills [][]trigger.Test) bool {
	const maxLines, linesAround = 30, 3
	lines := 0
	for _, tests := range skills {
		lines += linesAround + len(tests)
	}
	return lines <= maxLines
}

func (r Report) printRequests(w *terminal.Writer) {
	for _, tests := range r.bySkill() {
		first := tests[0]
		w.Printf("\n%s  %s\n", w.Styled(terminal.Bold, idOf(first)), w.Paint(terminal.Faint, w.Brief(w.Show(first.Path))+", "+first.Runtime.Title))
		switch {
		case !first.Unlisted.IsZero():
			w.Printf("  %s  %s\n", w.Styled(terminal.Red, failLabel), w.Styled(terminal.Plain, notListed(first)))
		case r.Model == "":
			w.Table(rankTable(tests))
		default:
			w.Table(answerTable(tests))
		}
	}
}

func idOf(t trigger.Test) message.Message {
	return cmp.Or(message.Verbatim(t.ID), message.New("(no ID)"))
}

func (r Report) replies() int { return r.Tally.Asked + r.Tally.Cached }

func rankTable(tests []trigger.Test) []terminal.Row {
	rankHeading := terminal.Heading(message.New("rank")).AlignRight()
	table := []terminal.Row{{rankHeading, shouldHeading, requestHeading, terminal.Heading(message.New("competitor"))}}
	for _, t := range tests {
		rank := "-"
		if t.Rank > 0 {
			rank = strconv.Itoa(t.Rank)
		}
		style := terminal.Green
		if !t.RanksAsExpected() {
			style = terminal.Yellow
		}
		table = append(table, terminal.Row{terminal.Verbatim(rank).In(style).AlignRight(), shouldCell(t), requestCell(t), terminal.Verbatim(t.Competitor)})
	}
	return table
}

func answerTable(tests []trigger.Test) []terminal.Row {
	table := []terminal.Row{{{}, shouldHeading, requestHeading, terminal.Heading(message.New("chosen"))}}
	for _, t := range tests {
		outcome := terminal.Verbatim("-").In(terminal.Faint)
		note := choices(t)
		switch {
		case t.Err != nil:
			outcome = terminal.Cell{Text: message.New("error"), Style: terminal.Yellow}
			note = message.Of(t.Err)
		case t.Outcome() == trigger.Passed:
			outcome = terminal.Cell{Text: message.New("pass"), Style: terminal.Green}
		case t.Outcome() == trigger.Failed:
			outcome = terminal.Cell{Text: failLabel, Style: terminal.Red}
		}
		if len(t.Answers) > 1 {
			outcome.Text = message.New("%s %d/%d", outcome.Text, t.PassedRuns(), len(t.Answers))
		}
		table = append(table, terminal.Row{outcome, shouldCell(t), requestCell(t), {Text: note}})
	}
	return table
}

func shouldCell(t trigger.Test) terminal.Cell {
	if t.Request.ShouldTrigger {
		return terminal.Cell{Text: message.New("trigger")}
	}
	return terminal.Cell{Text: message.New("not trigger")}
}

func requestCell(t trigger.Test) terminal.Cell {
	return terminal.Verbatim(text.Excerpt(t.Request.Text))
}
