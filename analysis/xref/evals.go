package xref

import (
	"skillsp/analysis/paths"
	"skillsp/analysis/requests"
	"skillsp/analysis/workspace"
	"skillsp/resolve"
)

// evalsMentions returns the names with which an evals file says which skill it tests.
func evalsMentions(snapshot *workspace.Snapshot, path string, wanted mentionFilter) (found []Mention) {
	src := snapshot.View.Read(path).Text
	for _, m := range requests.MentionsIn(snapshot, path) {
		if !wanted(m.Span.In(src), m.Span) {
			continue
		}
		if s, ok := snapshot.Judged(m.Path); ok && len(s.Verdicts) > 0 {
			found = append(found, Mention{Target: paths.Target{Path: path, Span: m.Span}, Winner: s.Verdicts[0]})
		}
	}
	return found
}

// evalsMentionsOf returns the same for all the evals files of some skills.
func evalsMentionsOf(snapshot *workspace.Snapshot, skills []*resolve.Skill) (found []Mention) {
	for _, s := range skills {
		for _, m := range requests.MentionsOf(snapshot, s.Path) {
			if len(s.Verdicts) > 0 && snapshot.Around(s.Path).Contains(m.File) {
				found = append(found, Mention{Target: paths.Target{Path: m.File, Span: m.Span}, Winner: s.Verdicts[0]})
			}
		}
	}
	return found
}
