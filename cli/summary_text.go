package cli

import (
	"math"
	"slices"
	"strings"

	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
)

// titledListing is a runtime's listing of skills, or its listing of subagents.
type titledListing struct {
	listing
	title, idHeading message.Message
}

func (l listing) isEstimate() bool {
	return slices.ContainsFunc(l.Entries, func(e entry) bool { return e.Estimate })
}

// The headings that the tables share.
var (
	tokensHeading  = terminal.Heading(message.New("tokens")).AlignRight()
	bodyHeading    = terminal.Heading(message.New("body")).AlignRight()
	entriesHeading = terminal.Heading(message.New("entries")).AlignRight()
)

// printSummary prints the totals, then the costs in each listing, and last the listings' texts.
// With fold, it leaves out the ends of long tables, and the texts if they are long.
func (a *app) printSummary(listings []titledListing, fold bool) {
	const mostRows, fewestRows, sharedRows = 10, 3, 20
	maxRows := math.MaxInt
	if fold {
		maxRows = min(mostRows, max(fewestRows, sharedRows/len(listings)))
	}
	a.printTotals(listings)
	shortened := false
	for _, l := range listings {
		a.out.Printf("\n%s\n", a.out.Styled(terminal.Bold, l.title))
		if l.Budget != nil {
			a.printBudget(*l.Budget, l.isEstimate())
		}
		shortened = a.out.FirstRows(a.entryTable(l), maxRows) || shortened
		if len(l.Plugins) > 0 {
			a.out.Printf("\n")
			shortened = a.out.FirstRows(a.pluginTable(l.Plugins), maxRows) || shortened
		}
	}
	lines, isLong := measureTexts(listings)
	if fold && isLong {
		a.out.Printf("\n")
		a.out.Say(message.New("--all prints every entry, and the %s that the model gets.", message.Count(lines, "line")))
	} else {
		a.printTexts(listings)
		if shortened {
			a.out.Say(message.New("--all prints every entry."))
		}
	}
	a.out.Printf("%s\n", a.out.Styled(terminal.Faint, message.New("Tokens are %s.", tokens.Caveat)))
}

func (a *app) printTotals(listings []titledListing) {
	table := []terminal.Row{{
		terminal.Heading(message.New("tokens in every request")).AlignRight(),
		terminal.Heading(message.New("in bodies, once chosen")).AlignRight(),
		entriesHeading,
	}}
	for _, l := range listings {
		bodyTokens, cut := 0, 0
		for _, e := range l.Entries {
			bodyTokens += e.BodyTokens
			if e.Cut {
				cut++
			}
		}
		row := terminal.Row{
			terminal.Cell{Text: amount(l.Tokens, l.isEstimate()), Style: terminal.Bold}.AlignRight(),
			terminal.Number(bodyTokens), terminal.Number(len(l.Entries)), {Text: l.title},
		}
		if cut > 0 {
			row = append(row, terminal.Cell{Text: message.New("%s cut", message.Number(cut)), Style: terminal.Yellow})
		}
		table = append(table, row)
	}
	a.out.Table(table)
}

func (a *app) entryTable(l titledListing) []terminal.Row {
	table := []terminal.Row{{tokensHeading, bodyHeading, terminal.Heading(l.idHeading)}}
	for _, e := range l.Entries {
		table = append(table, a.entryRow(e))
	}
	return table
}

func (a *app) entryRow(e entry) terminal.Row {
	body := terminal.Number(e.BodyTokens)
	place := terminal.Verbatim(a.out.Brief(e.Path)).In(terminal.Faint)
	if e.Path == "" {
		body.Text = message.Verbatim("?")
		place.Text = message.New("(built-in, so an estimate)")
	}
	row := terminal.Row{terminal.Cell{Text: amount(e.Tokens, e.Estimate)}.AlignRight(), body, terminal.Verbatim(e.ID), place}
	if e.Cut {
		row = append(row, terminal.Cell{Text: message.New("cut"), Style: terminal.Yellow})
	}
	return row
}

// amount returns a number, with "~" before it if it is an estimate.
func amount(n int, isEstimate bool) message.Message {
	if isEstimate {
		return message.New("~%s", message.Number(n))
	}
	return message.New("%s", message.Number(n))
}

func (a *app) pluginTable(plugins []pluginCost) []terminal.Row {
	table := []terminal.Row{{tokensHeading, bodyHeading, entriesHeading, terminal.Heading(message.New("plugin"))}}
	for _, p := range plugins {
		table = append(table, terminal.Row{
			terminal.Number(p.Tokens), terminal.Number(p.BodyTokens), terminal.Number(p.Entries),
			terminal.Verbatim(p.Name), terminal.Verbatim(a.out.Brief(p.Path)).In(terminal.Faint),
		})
	}
	return table
}

func (a *app) printBudget(b budget, isEstimate bool) {
	const barLength = 20
	filled := min(barLength, b.Used*barLength/max(b.Limit, 1))
	style := terminal.Green
	usage := message.New("%s of %s", amount(b.Used, isEstimate), b.Unit.Amount(b.Limit))
	if b.ContextWindow > 0 {
		usage = message.New("%s, for a context window of %s", usage, message.Count(b.ContextWindow, "token"))
	}
	if b.Used > b.Limit {
		style = terminal.Red
		usage = message.New("%s: over budget", usage)
	}
	bar := a.out.Paint(style, strings.Repeat("#", filled)) + strings.Repeat(".", barLength-filled)
	a.out.Printf("  [%s] %s\n", bar, a.out.Render(usage))
}

// measureTexts counts the lines of all listings, and reports whether they would push the totals off a screen.
func measureTexts(listings []titledListing) (lines int, isLong bool) {
	const maxHeight, screenColumns = 25, 120
	height := 0
	for _, l := range listings {
		for line := range strings.Lines(l.Text) {
			lines++
			height += 1 + text.Width(line)/screenColumns
		}
	}
	return lines, height > maxHeight
}

func (a *app) printTexts(listings []titledListing) {
	for _, l := range listings {
		if l.Text != "" {
			title := message.New("%s, as the model gets it", l.title)
			a.out.Printf("\n%s\n\n%s\n", a.out.Styled(terminal.Bold, title), text.PrintableLines(l.Text))
		}
	}
	a.out.Printf("\n")
}
