package findings

import (
	"cmp"
	"slices"

	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// kind is what makes findings count as repeats of each other.
type kind struct {
	rule     *rule.Rule
	severity rule.Severity
}

// repeat counts the findings of one kind that a report leaves out.
type repeat struct {
	kind
	count int
	files map[string]bool
}

func isHint(f Finding) bool { return f.Severity == rule.Hint }

// fold shortens a report that is too long to read. Of each rule that repeats often, it keeps the first few findings.
func fold(findings []Finding) (shown []Finding, folded []repeat) {
	const (
		maxReadable = 20 // A report with up to this many findings is printed whole.
		maxRepeats  = 5  // So are the findings of a kind that has up to this many.
		examples    = 3  // Of any other kind, this many are printed.
	)
	if len(findings) <= maxReadable {
		return findings, nil
	}
	total := map[kind]int{}
	for _, f := range findings {
		total[kind{f.Rule, f.Severity}]++
	}
	seen := map[kind]int{}
	index := map[kind]int{} // into folded
	for _, f := range findings {
		k := kind{f.Rule, f.Severity}
		seen[k]++
		if total[k] <= maxRepeats || seen[k] <= examples {
			shown = append(shown, f)
			continue
		}
		if seen[k] == examples+1 {
			index[k] = len(folded)
			folded = append(folded, repeat{k, total[k] - examples, map[string]bool{}})
		}
		folded[index[k]].files[f.Path] = true
	}
	slices.SortStableFunc(folded, func(a, b repeat) int { return cmp.Or(int(a.severity-b.severity), b.count-a.count) })
	return shown, folded
}

func printRepeats(w *terminal.Writer, folded []repeat) {
	if len(folded) == 0 {
		return
	}
	w.Printf("\n")
	w.Say(message.New("More like these, which --all prints:"))
	table := make([]terminal.Row, len(folded))
	for i, r := range folded {
		table[i] = terminal.Row{
			terminal.Number(r.count),
			terminal.Verbatim(r.severity.String()).In(severityStyle(r.severity)),
			terminal.Verbatim(r.rule.Name),
			{Text: message.New("in %s", message.Count(len(r.files), "file")), Style: terminal.Faint},
		}
	}
	w.Table(table)
}
