package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"skillsp/analysis/match"
	"skillsp/analysis/workspace"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// maxHits is the number of skills that a ranking shows.
const maxHits = 20

// Ranking is the skills of one runtime's listing that share words with a request, the best first.
type Ranking struct {
	Runtime *resolve.Runtime
	match.Result
}

// Rankings ranks a request in the listings that a file's skill belongs to. For
// any other path, or none, it takes all the skills of the launch folder.
func Rankings(snapshot *workspace.Snapshot, path, request string) []Ranking {
	var rankings []Ranking
	for _, l := range matchersFor(snapshot, path) {
		rankings = append(rankings, Ranking{l.Runtime, l.matcher.Top(request, maxHits)})
	}
	return rankings
}

type rankingNoteKey struct{ path string }

// RankingNote says which plugins count in the rankings for a path, or returns "" if there are no plugins.
func RankingNote(snapshot *workspace.Snapshot, path string) string {
	return memo.Of(&snapshot.Derived, rankingNoteKey{path}, func() string {
		var surveys []resolve.Survey
		for _, l := range matchersFor(snapshot, path) {
			surveys = append(surveys, l.Survey)
		}
		return listingPluginsNote(snapshot, path, surveys...)
	})
}

// RankingText writes rankings as plain text, below the note on the plugins that count, if there is one.
func RankingText(request, plugins string, rankings []Ranking) string {
	if len(rankings) == 0 {
		return describe.Paragraphs(plugins, noListing.String()+"\n")
	}
	parts := []string{message.New("Request: %s", text.Printable(request)).String(), plugins}
	for _, r := range rankings {
		lines := []string{"== " + r.Runtime.Title + " =="}
		for i, hit := range r.Hits {
			lines = append(lines, text.Printable(fmt.Sprintf("%2d  %.2f  %s (%s)", i+1, hit.Score, hit.Entry.ID, strings.Join(hit.Words, ", "))))
		}
		if len(r.Hits) == 0 {
			lines = append(lines, message.New("No skill matches any word in the request.").String())
		}
		for _, hit := range r.Cut {
			lines = append(lines, printable(message.New("Cut from the entry of %s, so not counted: %s", hit.Entry.ID, message.Series(hit.Words))))
		}
		parts = append(parts, strings.Join(lines, "\n"))
	}
	return describe.Paragraphs(append(parts, match.Caveat.String()+"\n")...)
}

type surveyMatcher struct {
	resolve.Survey
	matcher *match.Matcher
}

type matchersKey struct{ path string }

// matchersFor keeps its answer on the snapshot, so a further request costs only its ranking.
func matchersFor(snapshot *workspace.Snapshot, path string) []surveyMatcher {
	return memo.Of(&snapshot.Derived, matchersKey{path}, func() (all []surveyMatcher) {
		for _, survey := range snapshot.SurveysFor(path) {
			all = append(all, surveyMatcher{survey, nextMatcher(snapshot, survey.Listing())})
		}
		return all
	})
}

type lastMatcherKey struct{ runtime *resolve.Runtime }

// nextMatcher starts from the runtime's last matcher, of which an edit outdates one entry at most.
func nextMatcher(snapshot *workspace.Snapshot, listing resolve.Listing) *match.Matcher {
	last := memo.Of(snapshot.Kept, lastMatcherKey{listing.Runtime}, func() *atomic.Pointer[match.Matcher] { return new(atomic.Pointer[match.Matcher]) })
	next := cmp.Or(last.Load(), new(match.Matcher)).Next(listing)
	last.Store(next)
	return next
}

func verdictOn(survey resolve.Survey, path string) *resolve.Verdict {
	if i := slices.IndexFunc(survey.Verdicts, func(v *resolve.Verdict) bool { return v.Path == path }); i >= 0 {
		return survey.Verdicts[i]
	}
	return nil
}
