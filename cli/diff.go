package cli

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/cli/internal/compare"
	"skillsp/internal/text"
)

type changeRow struct {
	Runtime string       `json:"runtime"`
	ID      string       `json:"id"`
	Path    string       `json:"path,omitempty"`
	Kind    compare.Kind `json:"kind"`
	Before  string       `json:"before"`
	After   string       `json:"after"`

	Of      string `json:"of,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Ability string `json:"ability,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
}

type tokensRow struct {
	Runtime string `json:"runtime"`
	Before  int    `json:"before"`
	After   int    `json:"after"`
}

func (a *app) diffCommand() *cobra.Command {
	return a.judging(&cobra.Command{
		Use: "diff BASE", Short: "Say what has changed for each runtime since a git revision",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one git revision to compare with, as in: skillsp diff main")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.diff(args[0]) },
	}, "text", "json", "markdown")
}

func (a *app) diff(base string) error {
	a.noIgnores = true // a change must not hide from its reviewer
	after, _, err := a.open(nil)
	if err != nil {
		return err
	}
	before, err := after.At(a.Dir, base)
	if err != nil {
		return err
	}
	defer before.Close()
	result := compare.Snapshots(before.Snapshot, after, a.Dir)
	if err := before.Err(); err != nil {
		return err
	}
	if len(result.Tokens) == 0 && len(result.Changes) == 0 {
		a.warn("no skill in ., now or at %s", base)
	}
	switch a.format {
	case "json":
		return a.printChangesJSON(result)
	case "markdown":
		a.printf("%s", a.diffMarkdown(base, result))
	default:
		a.printChanges(base, result)
	}
	return nil
}

func (a *app) printChangesJSON(result compare.Result) error {
	changes, costs := []changeRow{}, []tokensRow{}
	for _, c := range result.Changes {
		changes = append(changes, changeRow{c.Runtime.Name, c.ID, a.show(c.Path), c.Kind, c.Before, c.After, c.Noun, c.Reason.TODO(), c.Ability.Kind, a.show(cmp.Or(c.File, c.Ability.Path)), c.Ability.Line})
	}
	for _, t := range result.Tokens {
		costs = append(costs, tokensRow{t.Runtime.Name, t.Before, t.After})
	}
	return a.printJSON(map[string]any{"changes": changes, "tokens": costs})
}

func (a *app) printChanges(base string, result compare.Result) {
	terminal := diffWording{app: a, name: func(s string) string { return s }, prose: func(s string) string { return `"` + s + `"` }, most: math.MaxInt}
	if len(result.Changes) == 0 {
		a.printf("%s\n", text.Printable(unchangedSince(base)))
	}
	gap := ""
	for _, s := range terminal.sections(result) {
		a.printf("%s%s\n", gap, a.paint(bold, s.title))
		for _, item := range s.items {
			a.printf("  %s\n", text.Printable(item.line))
			for _, detail := range item.details {
				a.printf("    %s\n", text.Printable(detail))
			}
		}
		gap = "\n"
	}
	if !tokensMatter(result) {
		return
	}
	a.printf("%s%s\n", gap, a.paint(bold, tokensTitle))
	var table [][]cell
	for _, t := range result.Tokens {
		table = append(table, []cell{
			{text: t.Runtime.Title}, {text: text.Number(t.Before), right: true}, {text: "→"},
			{text: text.Number(t.After), right: true}, {text: signed(t.After - t.Before), style: bold, right: true},
		})
	}
	a.printTable(table)
}

const tokensTitle = "Tokens in the listing"

func unchangedSince(base string) string {
	return "No skill's status, description or abilities changed since " + base + "."
}

func tokensMatter(result compare.Result) bool {
	return slices.ContainsFunc(result.Tokens, func(t compare.Tokens) bool { return t.Before != t.After })
}

func signed(n int) string {
	if n > 0 {
		return "+" + text.Number(n)
	}
	return text.Number(n)
}
