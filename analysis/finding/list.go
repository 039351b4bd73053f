package finding

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/rule"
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

// Capped keeps the first findings of each rule in each file. The last one that is kept says that more follow.
func Capped(findings []Finding) []Finding {
	if len(findings) <= resolve.MaxSameKind {
		return findings
	}
	type ruleInFile struct {
		path string
		rule *rule.Rule
	}
	var kept []Finding
	count := map[ruleInFile]int{}
	lastKept := map[ruleInFile]int{}
	for _, f := range findings {
		key := ruleInFile{f.Path, f.Rule}
		count[key]++
		switch {
		case count[key] <= resolve.MaxSameKind:
			lastKept[key] = len(kept)
			kept = append(kept, f)
		case count[key] == resolve.MaxSameKind+1:
			last := &kept[lastKept[key]]
			more := message.New("There are more findings like this one; only %s are shown for a file.", message.Number(resolve.MaxSameKind))
			last.Message = message.Sentences(last.Message, more)
		}
	}
	return kept
}

// AppendNew appends the items that are not in the list yet.
func AppendNew[T comparable](list []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
