package views

import (
	"slices"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// Status is the verdict on a file's skill, in a few words.
type Status struct {
	Text  string
	Lines []string // one for each runtime
	Worst resolve.Status
}

// worstFirst orders the statuses.
var worstFirst = []resolve.Status{resolve.Skipped, resolve.Shadowed, resolve.Hidden, resolve.Listed}

// verdictsOf returns the verdicts of a skill's judges, then those of the other runtimes in use that do not list it.
// The explanation shows those too, so without them a skill would look fine here and broken there.
func verdictsOf(snapshot *workspace.Snapshot, s *resolve.Skill) []*resolve.Verdict {
	verdicts := slices.Clone(s.Verdicts)
	for _, v := range snapshot.WithRuntimesInUse(s).Verdicts {
		judges := slices.ContainsFunc(s.Verdicts, func(own *resolve.Verdict) bool { return own.Runtime == v.Runtime })
		if !judges && v.Status != resolve.Listed {
			verdicts = append(verdicts, v)
		}
	}
	return verdicts
}

// byStatus groups verdicts, with the worst status first.
func byStatus(verdicts []*resolve.Verdict) (groups [][]*resolve.Verdict) {
	for _, status := range worstFirst {
		group := slices.DeleteFunc(slices.Clone(verdicts), func(v *resolve.Verdict) bool { return v.Status != status })
		if len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func titlesOf(verdicts []*resolve.Verdict) (titles []string) {
	for _, v := range verdicts {
		titles = append(titles, v.Runtime.Title)
	}
	return slices.Compact(titles)
}

// StatusOf returns the status of the skill that a file belongs to. Its text has each status that some
// runtime gives, the worst first. Of the runtimes that list the skill it names only the first, with its cost.
func StatusOf(snapshot *workspace.Snapshot, path string) (Status, bool) {
	s, ok := snapshot.Owner(path)
	if !ok || len(s.Verdicts) == 0 {
		return Status{}, false
	}
	verdicts := verdictsOf(snapshot, s)
	groups := byStatus(verdicts)
	var labels []message.Message
	for _, group := range groups {
		v, status := group[0], describe.Status(group[0].Status)
		labels = append(labels, message.New("%s: %s", v.Runtime.Title, status))
		if others := titlesOf(group[1:]); len(others) > 0 && v.Status != resolve.Listed {
			labels = append(labels, message.New("%s: %s", message.AndMore(others, 1), status))
		}
		if entry, ok := v.Entry(); ok {
			body := message.Count(bodyTokens(s, entry.Body()), "token")
			labels = append(labels, message.New("summary %s, body %s", message.Number(entry.Tokens()), body))
		}
	}
	status := Status{Text: dotted(labels...), Worst: groups[0][0].Status}
	for _, lens := range verdictLenses(s, verdicts) {
		status.Lines = append(status.Lines, lens.Title)
	}
	return status, true
}
