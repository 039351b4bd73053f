package finding

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve"
)

// RuntimeTitles names, for a message, the judging runtimes that have a trait.
func RuntimeTitles(s *resolve.Judged, test func(*resolve.Runtime) bool) message.Message {
	var titles []string
	for _, v := range s.Verdicts {
		if test(v.Runtime) {
			titles = append(titles, v.Runtime.Title)
		}
	}
	return message.And(titles)
}

// programs returns the titles of the named runtimes, without the open format.
func programs(names []string) (titles []string) {
	for _, r := range resolve.Runtimes() {
		if slices.Contains(names, r.Name) && !r.IsFormat() {
			titles = append(titles, r.Title)
		}
	}
	return titles
}
