package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/cli/internal/terminal"
	"skillsp/internal/memo"
	"skillsp/internal/message"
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
	Subagents *listing     `json:"subagents,omitempty"` // set if any subagent is not built in
}

type budget struct {
	Unit  resolve.Unit `json:"unit"`
	Limit int          `json:"limit"`
	Used  int          `json:"used"`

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

// costOrder names the cost by which entries are sorted, the most expensive first. With "" they keep the listing's order.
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
	cmd.Flags().StringVar(&order, "sort", "", "sort by tokens, largest first: entry or body")
	completeFlag(cmd, "sort", []string{string(byEntry), string(byBody)})
	return a.withRuntimeFlags(cmd, "text", "json")
}

func (a *app) summary(args []string, order costOrder) error {
	if order != "" && order != byEntry && order != byBody {
		return message.Errorf("there is no order %q: choose %s or %s", order, byEntry, byBody)
	}
	if a.format == "text" {
		order = cmp.Or(order, byEntry) // The text above the table already shows the listing's order.
	}
	snapshot, paths, err := a.open(args)
	if err != nil {
		return err
	}
	counter := new(tokens.Counter)
	var bodies memo.Table[string, int] // Most runtimes send the same body, so each is counted once.
	counted := func(l resolve.Listing) listing {
		out := a.counted(l, func(body string) int { return bodies.Get(body, counter.CountFile) })
		order.sort(out)
		return out
	}
	surveys := a.survey(snapshot, paths, args)
	listings := make([]listing, len(surveys))
	for i, survey := range surveys {
		listings[i] = counted(survey.Listing())
		subagents := snapshot.PartSurvey(survey.Runtime, resolve.Subagent, paths).Listing()
		if slices.ContainsFunc(subagents.Entries, func(e resolve.Entry) bool { return e.Path != "" }) {
			listings[i].Subagents = new(counted(subagents))
		}
		if a.format == "text" {
			a.printListings(survey.Runtime.Title, listings[i])
		}
	}
	if a.format == "json" {
		return a.out.JSON(map[string]any{"listings": listings})
	}
	if len(listings) > 0 {
		a.out.Say(message.New("An entry costs tokens in every request. A body costs tokens only after the skill is chosen."))
		a.out.Say(message.New("Tokens are %s.", tokens.Caveat))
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
		out.Entries[i] = entry{e.ID, a.out.Show(e.Path), e.Text, e.Tokens(), countBody(e.Body()), e.Cut, e.Estimate, e.Command, plugin}
	})
	type plugin struct{ name, dir string }
	index := map[plugin]int{} // into out.Plugins
	for i, e := range l.Entries {
		name, dir := e.Plugin()
		if dir == "" {
			continue
		}
		at, ok := index[plugin{name, dir}]
		if !ok {
			at = len(out.Plugins)
			index[plugin{name, dir}] = at
			out.Plugins = append(out.Plugins, pluginCost{Name: name, Path: a.out.Show(dir)})
		}
		sum := &out.Plugins[at]
		sum.Entries++
		sum.Tokens += out.Entries[i].Tokens
		sum.BodyTokens += out.Entries[i].BodyTokens
	}
	return out
}

// printListings prints a runtime's listing of skills, and its listing of subagents if it has one.
func (a *app) printListings(runtime string, l listing) {
	a.printListing(message.Verbatim(runtime), message.New("skill"), l)
	if l.Subagents != nil {
		a.printListing(message.New("%s: subagents", runtime), message.New("subagent"), *l.Subagents)
	}
}

// The headings that the table of entries and the table of plugins share.
var (
	tokensHeading = terminal.Heading(message.New("tokens")).AlignRight()
	bodyHeading   = terminal.Heading(message.New("body")).AlignRight()
)

func (a *app) printListing(title, idHeading message.Message, l listing) {
	a.out.Printf("%s\n\n%s\n\n", a.out.Styled(terminal.Bold, title), text.PrintableLines(l.Text))
	table := []terminal.Row{{tokensHeading, bodyHeading, terminal.Heading(idHeading)}}
	bodyTokens := 0
	for _, e := range l.Entries {
		table = append(table, a.entryRow(e))
		bodyTokens += e.BodyTokens
	}
	isEstimate := slices.ContainsFunc(l.Entries, func(e entry) bool { return e.Estimate })
	a.out.Table(append(table, terminal.Row{
		terminal.Cell{Text: amount(l.Tokens, isEstimate), Style: terminal.Bold}.AlignRight(),
		terminal.Number(bodyTokens).In(terminal.Bold),
		{Text: message.New("in total"), Style: terminal.Bold},
	}))
	a.printPluginCosts(l.Plugins)
	if l.Budget != nil {
		a.printBudget(*l.Budget, isEstimate)
	}
	a.out.Printf("\n")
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

func (a *app) printPluginCosts(plugins []pluginCost) {
	if len(plugins) == 0 {
		return
	}
	table := []terminal.Row{{tokensHeading, bodyHeading, terminal.Heading(message.New("entries")).AlignRight(), terminal.Heading(message.New("plugin"))}}
	for _, p := range plugins {
		table = append(table, terminal.Row{
			terminal.Number(p.Tokens), terminal.Number(p.BodyTokens), terminal.Number(p.Entries),
			terminal.Verbatim(p.Name), terminal.Verbatim(a.out.Brief(p.Path)).In(terminal.Faint),
		})
	}
	a.out.Printf("\n")
	a.out.Table(table)
}

func (a *app) printBudget(b budget, isEstimate bool) {
	const barLength = 20
	filled := min(barLength, b.Used*barLength/max(b.Limit, 1))
	style := terminal.Green
	usage := message.New("%s of %s", amount(b.Used, isEstimate), b.Unit.Amount(b.Limit))
	if b.Used > b.Limit {
		style = terminal.Red
		usage = message.New("%s: over budget, so texts are cut", usage)
	}
	bar := a.out.Paint(style, strings.Repeat("#", filled)) + strings.Repeat(".", barLength-filled)
	a.out.Printf("\n  [%s] %s\n", bar, a.out.Render(usage))
	if b.ContextWindow > 0 {
		note := message.New("The budget assumes a context window of %s; --context-window sets another.", message.Count(b.ContextWindow, "token"))
		a.out.Printf("  %s\n", a.out.Render(note))
	}
}
