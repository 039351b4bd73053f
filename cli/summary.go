package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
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
	var all bool
	cmd := &cobra.Command{
		Use: "summary [PATH...]", Short: "Print what the skills cost, and the list of them that the model gets",
		RunE: func(_ *cobra.Command, args []string) error { return a.summary(args, costOrder(order), all) },
	}
	cmd.Flags().StringVar(&order, "sort", "", "sort by tokens, largest first: entry or body")
	cmd.Flags().BoolVar(&all, "all", false, "on a terminal, print every entry and the whole listing")
	completeFlag(cmd, "sort", []string{string(byEntry), string(byBody)})
	return a.withRuntimeFlags(cmd, "text", "json")
}

func (a *app) summary(args []string, order costOrder, all bool) error {
	if order != "" && order != byEntry && order != byBody {
		return message.Errorf("there is no order %q: choose %s or %s", order, byEntry, byBody)
	}
	if a.format == "text" {
		order = cmp.Or(order, byEntry) // The listing's text shows its own order.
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
	var titled []titledListing
	for i, survey := range surveys {
		listings[i] = counted(survey.Listing())
		titled = append(titled, titledListing{listings[i], message.Verbatim(survey.Runtime.Title), message.New("skill")})
		subagents := snapshot.PartSurvey(survey.Runtime, resolve.Subagent, paths).Listing()
		if slices.ContainsFunc(subagents.Entries, func(e resolve.Entry) bool { return e.Path != "" }) {
			listings[i].Subagents = new(counted(subagents))
			title := message.New("%s: subagents", survey.Runtime.Title)
			titled = append(titled, titledListing{*listings[i].Subagents, title, message.New("subagent")})
		}
	}
	if a.format == "json" {
		return a.out.JSON(map[string]any{"listings": listings})
	}
	if len(listings) > 0 {
		a.printSummary(titled, a.Terminal && !all)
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
