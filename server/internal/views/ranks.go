package views

import (
	"strings"

	"skillsp/analysis/match"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/schema/evals"
	"skillsp/server/internal/describe"
)

// mostRequests is the number of requests in a file that get a lens.
const mostRequests = 500

// evalsLenses returns the rank of each request. Runtimes that agree share a lens.
func evalsLenses(snapshot *workspace.Snapshot, path string) []Lens {
	requests := evals.Of(snapshot.View.Read(path)).Requests
	if len(requests) == 0 {
		return nil
	}
	owner, ok := snapshot.Owner(path)
	if !ok {
		return nil
	}
	var lenses []Lens
	var listed []surveyMatcher
	var own []string // the skill's path in each of those listings
	for _, l := range matchersFor(snapshot, owner.Path) {
		v := verdictOn(l.Survey, owner.Path)
		if v == nil {
			continue
		}
		if v, ok := l.matcher.LoadedAs(snapshot.View, v); ok {
			listed, own = append(listed, l), append(own, v.Path)
		} else {
			lenses = append(lenses, Lens{Span: requests[0].Span, Title: text.Printable(l.Runtime.Title + ": " + describe.Outcome(owner.Site, v))})
		}
	}
	alone := len(lenses) == 0
	for _, request := range requests[:min(len(requests), mostRequests)] {
		var ranks []string
		runtimes := map[string][]string{}
		for i, l := range listed {
			rank := rankOf(l.matcher.Rank(request.Text, own[i]), request.ShouldTrigger)
			if runtimes[rank] = append(runtimes[rank], l.Runtime.Title); len(runtimes[rank]) == 1 {
				ranks = append(ranks, rank)
			}
		}
		for _, rank := range ranks {
			title := "By words: " + rank
			if len(ranks) > 1 || !alone {
				title = text.Join(runtimes[rank], "and") + ", by words: " + rank
			}
			lenses = append(lenses, Lens{request.Span, text.Printable(title), request.Text})
		}
	}
	return lenses
}

// rankOf words where a skill stands: "rank 2, behind mail".
func rankOf(r match.Ranking, shouldTrigger bool) string {
	rival := text.Excerpt(r.Rival)
	parts := []string{"rank " + text.Number(r.Rank)}
	switch {
	case r.Rank == 0 && rival == "":
		return "no skill matches"
	case r.Rank == 0:
		return "no match; " + rival + " is first"
	case r.Tied:
		parts = append(parts, "level with "+rival)
	case r.Rank > 1:
		parts = append(parts, "behind "+rival)
	case rival != "":
		parts = append(parts, "ahead of "+rival)
	}
	if r.Rank == 1 && !shouldTrigger {
		parts = append(parts, "but should not trigger")
	}
	return strings.Join(parts, ", ")
}
