package cli

import (
	"cmp"
	"slices"

	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// repeat is the findings of one rule and severity that a report leaves out.
type repeat struct {
	rule     string
	severity rule.Severity
	count    int
	files    map[string]bool
}

func isHint(f placedFinding) bool { return f.severity == rule.Hint }

// fold keeps the first few findings of each rule that repeats, in a report that is too long to read.
func fold(findings []placedFinding) (shown []placedFinding, rest []repeat) {
	const readable, often, few = 20, 5, 3
	if len(findings) <= readable {
		return findings, nil
	}
	kind := func(f placedFinding) [2]string { return [2]string{f.Rule, f.Severity} }
	all, seen, at := map[[2]string]int{}, map[[2]string]int{}, map[[2]string]int{}
	for _, f := range findings {
		all[kind(f)]++
	}
	for _, f := range findings {
		k := kind(f)
		if seen[k]++; all[k] <= often || seen[k] <= few {
			shown = append(shown, f)
			continue
		}
		if seen[k] == few+1 {
			at[k], rest = len(rest), append(rest, repeat{f.Rule, f.severity, all[k] - few, map[string]bool{}})
		}
		rest[at[k]].files[f.Path] = true
	}
	slices.SortStableFunc(rest, func(a, b repeat) int { return cmp.Or(int(a.severity-b.severity), b.count-a.count) })
	return shown, rest
}

func (a *app) printRepeats(rest []repeat) {
	if len(rest) == 0 {
		return
	}
	a.printf("\nMore like these, which --all prints:\n")
	table := make([][]cell, len(rest))
	for i, r := range rest {
		table[i] = []cell{
			{text: text.Number(r.count), right: true}, {text: r.severity.String(), style: severityStyle(r.severity)},
			{text: r.rule}, {text: "in " + text.Count(len(r.files), "file"), style: faint},
		}
	}
	a.printTable(table)
}
