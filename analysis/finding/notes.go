package finding

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/resolve"
)

// RuntimeTitles names, for a message, the judging runtimes that have a trait.
func RuntimeTitles(s *resolve.Skill, test func(*resolve.Runtime) bool) message.Message {
	var titles []string
	for _, v := range s.Verdicts {
		if test(v.Runtime) {
			titles = append(titles, v.Runtime.Title)
		}
	}
	return message.And(titles)
}

// AppendNewFixes appends the fixes whose titles are not in the list yet.
func AppendNewFixes(fixes, more []change.Set) []change.Set {
	for _, fix := range more {
		if !slices.ContainsFunc(fixes, func(old change.Set) bool { return old.Title == fix.Title }) {
			fixes = append(fixes, fix)
		}
	}
	return fixes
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
