package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
)

type listing struct {
	Runtime string  `json:"runtime"`
	Text    string  `json:"text"`
	Tokens  int     `json:"tokens"`
	Budget  *budget `json:"budget"`
	Entries []entry `json:"entries"`
}

type budget struct {
	Unit  string `json:"unit"`
	Limit int    `json:"limit"`
	Used  int    `json:"used"`
}

type entry struct {
	ID       string `json:"id"`
	Path     string `json:"path,omitempty"`
	Text     string `json:"text"`
	Tokens   int    `json:"tokens"`
	Cut      bool   `json:"cut"`
	Estimate bool   `json:"estimate"`
}

func (a *app) summaryCommand() *cobra.Command {
	return a.judging(&cobra.Command{
		Use: "summary [PATH...]", Short: "Print the list of skills that the model gets, and its cost",
		RunE: func(_ *cobra.Command, args []string) error { return a.summary(args) },
	}, "text", "json")
}

func (a *app) summary(args []string) error {
	surveys, err := a.survey(args)
	if err != nil {
		return err
	}
	listings := make([]listing, len(surveys))
	for i, survey := range surveys {
		if listings[i] = a.counted(survey.Listing()); a.format == "text" {
			a.printListing(survey.Runtime, listings[i])
		}
	}
	if a.format == "json" {
		return a.printJSON(map[string]any{"listings": listings})
	}
	if len(listings) > 0 {
		a.printf("Tokens are %s.\n", tokens.Caveat)
	}
	return nil
}

func (a *app) counted(l resolve.Listing) listing {
	out := listing{Runtime: l.Runtime.Name, Text: l.Text, Tokens: l.Tokens(), Entries: make([]entry, len(l.Entries))}
	if l.Budget != nil {
		out.Budget = &budget{l.Budget.Unit, l.Budget.Limit, l.Budget.Used}
	}
	for i, e := range l.Entries {
		out.Entries[i] = entry{e.ID, a.show(e.Path), e.Text, e.Tokens(), e.Cut, e.Estimate}
	}
	return out
}

func (a *app) printListing(runtime *resolve.Runtime, l listing) {
	a.printf("%s\n\n%s\n\n", a.paint(bold, runtime.Title), text.PrintableLines(l.Text))
	slices.SortStableFunc(l.Entries, func(a, b entry) int { return b.Tokens - a.Tokens })
	table := [][]cell{{{text: "tokens", style: faint, right: true}, {text: "skill", style: faint}}}
	about := ""
	for _, e := range l.Entries {
		row := []cell{{text: text.Number(e.Tokens), right: true}, {text: e.ID}, {text: cmp.Or(a.brief(e.Path), "(built-in, so an estimate)"), style: faint}}
		if e.Estimate {
			about, row[0].text = "~", "~"+row[0].text
		}
		if e.Cut {
			row = append(row, cell{text: "cut", style: yellow})
		}
		table = append(table, row)
	}
	a.printTable(append(table, []cell{{text: about + text.Number(l.Tokens), style: bold, right: true}, {text: "in all", style: bold}}))
	if l.Budget != nil {
		a.printBudget(*l.Budget, about)
	}
	a.printf("\n")
}

func (a *app) printBudget(b budget, about string) {
	const length = 20
	filled, colour, verdict := min(length, b.Used*length/max(b.Limit, 1)), green, ""
	if b.Used > b.Limit {
		colour, verdict = red, ": over budget, so texts are cut"
	}
	a.printf("\n  [%s%s] %s%s of %s %s%s\n", a.paint(colour, strings.Repeat("#", filled)), strings.Repeat(".", length-filled),
		about, text.Number(b.Used), text.Number(b.Limit), b.Unit, verdict)
}
