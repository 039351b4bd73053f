package results

import (
	"cmp"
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

// Text prints a table for each skill and runtime, and then the totals.
func Text(w *terminal.Writer, r Report) {
	stoppedAtOnce := r.Stopped != nil && r.replies() == 0
	if len(r.Tests) == 0 || stoppedAtOnce {
		return
	}
	for _, tests := range r.bySkill() {
		first := tests[0]
		id := cmp.Or(message.Verbatim(first.ID), message.New("(no ID)"))
		w.Printf("%s  %s\n", w.Styled(terminal.Bold, id), w.Paint(terminal.Faint, w.Brief(w.Show(first.Path))+", "+first.Runtime.Title))
		switch {
		case !first.Unlisted.IsZero():
			w.Printf("  %s  %s\n", w.Styled(terminal.Red, failLabel), w.Styled(terminal.Plain, notListed(first)))
		case r.Model == "":
			w.Table(rankTable(tests))
		default:
			w.Table(answerTable(tests))
		}
		w.Printf("\n")
	}
	w.Say(r.totals())
}

func (r Report) replies() int { return r.Tally.Asked + r.Tally.Cached }

func (r Report) totals() message.Message {
	passed := message.Number(r.Count(trigger.Passed))
	failed := message.Number(r.Count(trigger.Failed))
	undecided := r.Count(trigger.Undecided)
	if r.Model == "" {
		return message.Sentences(
			message.New("%s ranked, %s failed.", message.Count(undecided, "request"), failed),
			message.New("A rank shows only word overlap, and never fails a test. To ask a model, use --model and --endpoint."))
	}
	outcomes := message.New("%s passed, %s failed.", passed, failed)
	if undecided > 0 {
		outcomes = message.New("%s passed, %s failed, %s unanswered.", passed, failed, message.Number(undecided))
	}
	answers := message.Count(r.replies()-r.Tally.Failed, "answer")
	return message.Sentences(outcomes, message.New("%s from %s, %s cached.", answers, text.Printable(r.Model), message.Number(r.Tally.Cached)))
}

func rankTable(tests []trigger.Test) []terminal.Row {
	rankHeading := terminal.Heading(message.New("rank")).AlignRight()
	table := []terminal.Row{{rankHeading, shouldHeading, requestHeading, terminal.Heading(message.New("competitor"))}}
	for _, t := range tests {
		rank := "-"
		if t.Rank > 0 {
			rank = strconv.Itoa(t.Rank)
		}
		style := terminal.Green
		if (t.Rank == 1) != t.Request.ShouldTrigger {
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
