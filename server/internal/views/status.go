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
	Text   string
	Lines  []string // one for each runtime
	Listed bool     // by every judging runtime
}

// StatusOf returns the status of the skill that a file belongs to. Its text is
// the status in the first runtime that does not list the skill, or else in the first runtime.
func StatusOf(snapshot *workspace.Snapshot, path string) (Status, bool) {
	s, ok := snapshot.Owner(path)
	if !ok || len(s.Verdicts) == 0 {
		return Status{}, false
	}
	worst := slices.IndexFunc(s.Verdicts, func(v *resolve.Verdict) bool { return v.Status != resolve.Listed })
	v := s.Verdicts[max(worst, 0)]
	labels := []message.Message{message.New("%s: %s", v.Runtime.Title, describe.Status(v.Status))}
	if entry, ok := v.Entry(); ok {
		body := message.Count(bodyTokens(s, entry.Body()), "token")
		labels = append(labels, message.New("summary %s, body %s", message.Number(entry.Tokens()), body))
	}
	status := Status{Text: dotted(labels...), Listed: worst < 0}
	for _, lens := range Lenses(snapshot, s.Path) {
		status.Lines = append(status.Lines, lens.Title)
	}
	return status, true
}
