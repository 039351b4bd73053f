package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/internal/memo"
	"skillsp/internal/parallel"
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

	Plugins   []pluginCost `json:"plugins,omitempty"`
	Subagents *listing     `json:"subagents,omitempty"` // if any is not built in
}

type budget struct {
	Unit  string `json:"unit"`
	Limit int    `json:"limit"`
	Used  int    `json:"used"`

	ContextWindow int `json:"contextWindow,omitempty"`
}

type entry struct {
	ID         string `json:"id"`
	Path       string `json:"path,omitempty"`
	Text       string `json:"text"`
	Tokens     int    `json:"tokens"`
	BodyTokens int    `json:"bodyTokens"`
	Cut        bool   `json:"cut"`
	Estimate   bool   `json:"estimate"`
	Command    bool   `json:"command,omitempty"`
	Plugin     string `json:"plugin,omitempty"`
}

// pluginCost is the sum of a plugin's entries.
type pluginCost struct {
	Name       string `json:"name"`
	Path       string `json:"path"`
	Entries    int    `json:"entries"`
	Tokens     int    `json:"tokens"`
	BodyTokens int    `json:"bodyTokens"`
}

// costOrder names the cost by which the dearest come first; "" leaves the listing's order.
type costOrder string

const (
	byEntry costOrder = "entry"
	byBody  costOrder = "body"
)

func (o costOrder) sort(l listing) {
	if o == "" {
		return
	}
	cost := func(entry, body int) int {
		if o == byBody {
			return body
		}
		return entry
	}
	slices.SortStableFunc(l.Entries, func(a, b entry) int { return cost(b.Tokens, b.BodyTokens) - cost(a.Tokens, a.BodyTokens) })
	slices.SortStableFunc(l.Plugins, func(a, b pluginCost) int { return cost(b.Tokens, b.BodyTokens) - cost(a.Tokens, a.BodyTokens) })
}

func (a *app) summaryCommand() *cobra.Command {
	var order string
	cmd := &cobra.Command{
		Use: "summary [PATH...]", Short: "Print the list of skills that the model gets, and its cost",
		RunE: func(_ *cobra.Command, args []string) error { return a.summary(args, costOrder(order)) },
	}
	cmd.Flags().StringVar(&order, "sort", "", "put the dearest first, by the tokens of the entry or of the body: entry or body")
	completes(cmd, "sort", []string{string(byEntry), string(byBody)})
	return a.judging(cmd, "text", "json")
}

func (a *app) summary(args []string, order costOrder) error {
	if order != "" && order != byEntry && order != byBody {
		return fmt.Errorf("there is no order %q: choose %s or %s", order, byEntry, byBody)
	}
	if a.format == "text" {
		order = cmp.Or(order, byEntry) // the listing itself stands above the table
	}
	snapshot, paths, err := a.open(args)
	if err != nil {
		return err
	}
	counter := new(tokens.Counter)
	var bodies memo.Table[string, int] // most runtimes send the same
	counted := func(l resolve.Listing) listing {
		out := a.counted(l, func(body string) int { return bodies.Get(body, counter.CountFile) })
		order.sort(out)
		return out
	}
	surveys := a.survey(snapshot, paths, args)
	listings := make([]listing, len(surveys))
	for i, survey := range surveys {
		listings[i] = counted(survey.Listing())
		if l := snapshot.PartSurvey(survey.Runtime, resolve.Subagent, paths).Listing(); slices.ContainsFunc(l.Entries, func(e resolve.Entry) bool { return e.Path != "" }) {
			listings[i].Subagents = new(counted(l))
		}
		if a.format == "text" {
			a.printListing(survey.Runtime.Title, "skill", listings[i])
		}
	}
	if a.format == "json" {
		return a.printJSON(map[string]any{"listings": listings})
	}
	if len(listings) > 0 {
		a.printf("An entry costs tokens in every request, a body once it is chosen.\nTokens are %s.\n", tokens.Caveat)
	}
	return nil
}

func (a *app) counted(l resolve.Listing, countBody func(string) int) listing {
	out := listing{Runtime: l.Runtime.Name, Text: l.Text, Tokens: l.Tokens(), Entries: make([]entry, len(l.Entries))}
	if l.Budget != nil {
		out.Budget = &budget{l.Budget.Unit, l.Budget.Limit, l.Budget.Used, l.Budget.ContextWindow}
	}
	parallel.Each(len(l.Entries), func(i int) {
		e := l.Entries[i]
		plugin, _ := e.Plugin()
		out.Entries[i] = entry{e.ID, a.show(e.Path), e.Text, e.Tokens(), countBody(e.Body()), e.Cut, e.Estimate, e.Command, plugin}
	})
	places := map[[2]string]int{}
	for i, e := range l.Entries {
		name, dir := e.Plugin()
		if dir == "" {
			continue
		}
		at, ok := places[[2]string{name, dir}]
		if !ok {
			at = len(out.Plugins)
			places[[2]string{name, dir}], out.Plugins = at, append(out.Plugins, pluginCost{Name: name, Path: a.show(dir)})
		}
		sum := &out.Plugins[at]
		sum.Entries, sum.Tokens, sum.BodyTokens = sum.Entries+1, sum.Tokens+out.Entries[i].Tokens, sum.BodyTokens+out.Entries[i].BodyTokens
	}
	return out
}

func (a *app) printListing(title, noun string, l listing) {
	a.printf("%s\n\n%s\n\n", a.paint(bold, title), text.PrintableLines(l.Text))
	table := [][]cell{{{text: "tokens", style: faint, right: true}, {text: "body", style: faint, right: true}, {text: noun, style: faint}}}
	about, bodies := "", 0
	for _, e := range l.Entries {
		row := []cell{number(e.Tokens), number(e.BodyTokens), {text: e.ID}, {text: cmp.Or(a.brief(e.Path), "(built-in, so an estimate)"), style: faint}}
		if bodies += e.BodyTokens; e.Path == "" {
			row[1].text = "?"
		}
		if e.Estimate {
			about, row[0].text = "~", "~"+row[0].text
		}
		if e.Cut {
			row = append(row, cell{text: "cut", style: yellow})
		}
		table = append(table, row)
	}
	a.printTable(append(table, []cell{{text: about + text.Number(l.Tokens), style: bold, right: true}, {text: text.Number(bodies), style: bold, right: true}, {text: "in all", style: bold}}))
	a.printPluginCosts(l.Plugins)
	if l.Budget != nil {
		a.printBudget(*l.Budget, about)
	}
	if a.printf("\n"); l.Subagents != nil {
		a.printListing(title+": subagents", "subagent", *l.Subagents)
	}
}

func number(n int) cell { return cell{text: text.Number(n), right: true} }

func (a *app) printPluginCosts(plugins []pluginCost) {
	if len(plugins) == 0 {
		return
	}
	table := [][]cell{{
		{text: "tokens", style: faint, right: true}, {text: "body", style: faint, right: true},
		{text: "entries", style: faint, right: true}, {text: "plugin", style: faint},
	}}
	for _, p := range plugins {
		table = append(table, []cell{number(p.Tokens), number(p.BodyTokens), number(p.Entries), {text: p.Name}, {text: a.brief(p.Path), style: faint}})
	}
	a.printf("\n")
	a.printTable(table)
}

func (a *app) printBudget(b budget, about string) {
	const length = 20
	filled, colour, verdict := min(length, b.Used*length/max(b.Limit, 1)), green, ""
	if b.Used > b.Limit {
		colour, verdict = red, ": over budget, so texts are cut"
	}
	a.printf("\n  [%s%s] %s%s of %s %s%s\n", a.paint(colour, strings.Repeat("#", filled)), strings.Repeat(".", length-filled),
		about, text.Number(b.Used), text.Number(b.Limit), b.Unit, verdict)
	if b.ContextWindow > 0 {
		a.printf("  The budget assumes a context window of %s; --context-window sets another.\n", text.Count(b.ContextWindow, "token"))
	}
}
