package finding

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve"
)

// Sorted orders findings by place, and drops those that repeat another.
func Sorted(findings []Finding) []Finding {
	order := func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start, int(a.Severity-b.Severity),
			strings.Compare(a.Rule.Name, b.Rule.Name), message.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(findings, order)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return order(a, b) == 0 })
}

// Capped keeps the first findings of each rule in each file, and says where it stops.
func Capped(findings []Finding) []Finding {
	if len(findings) <= resolve.MaxSameKind {
		return findings
	}
	var kept []Finding
	count, last := map[[2]string]int{}, map[[2]string]int{}
	for _, f := range findings {
		kind := [2]string{f.Path, f.Rule.Name}
		switch count[kind]++; {
		case count[kind] <= resolve.MaxSameKind:
			last[kind], kept = len(kept), append(kept, f)
		case count[kind] == resolve.MaxSameKind+1:
			kept[last[kind]].Message = message.New("%s More like it follow; only %s are shown for a file.", kept[last[kind]].Message, message.Number(resolve.MaxSameKind))
		}
	}
	return kept
}
