package changes

import (
	"math"

	"skillsp/cli/internal/compare"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/git"
)

// Text prints the changes in a range of revisions for a terminal. It leaves out no name.
func Text(w *terminal.Writer, revisions git.Range, result compare.Result) {
	words := wording{
		out:      w,
		name:     func(s string) string { return s },
		prose:    func(s string) string { return `"` + s + `"` },
		maxNames: math.MaxInt,
	}
	gap := ""
	if len(result.Changes) == 0 {
		w.Say(unchanged(revisions, words.name))
		gap = "\n"
	}
	for _, s := range words.sections(result) {
		w.Printf("%s%s\n", gap, w.Styled(terminal.Bold, s.title))
		for _, item := range s.items {
			w.Printf("  %s\n", w.Styled(terminal.Plain, item.line))
			for _, detail := range item.details {
				w.Printf("    %s\n", w.Styled(terminal.Plain, detail))
			}
		}
		gap = "\n"
	}
	if !tokensChanged(result) {
		return
	}
	w.Printf("%s%s\n", gap, w.Styled(terminal.Bold, tokensTitle))
	var table []terminal.Row
	for _, t := range result.Tokens {
		table = append(table, terminal.Row{
			terminal.Verbatim(t.Runtime.Title), terminal.Number(t.Before), terminal.Verbatim("→"), terminal.Number(t.After),
			terminal.Cell{Text: difference(t.Before, t.After), Style: terminal.Bold}.AlignRight(),
		})
	}
	w.Table(table)
}
