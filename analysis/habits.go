package analysis

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/naming"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// allowNamingConvention removes the notes that object to a name only by convention, if the whole collection writes its
// names that way. The first such skill gets one info for all of them.
func allowNamingConvention(s *resolve.Judged, others Collection, notes []runtimeNote) (kept []runtimeNote, findings []finding.Finding) {
	conventional := func(n runtimeNote) bool { return n.Convention }
	if others.Names == nil || s.Pending || !slices.ContainsFunc(notes, conventional) {
		return notes, nil
	}
	name := s.WrittenName()
	style := naming.StyleOf(name, filepath.Base(s.Dir))
	if style.Form == naming.NoForm || !naming.Tolerated(name) {
		return notes, nil
	}
	tally := others.Names()
	if !tally.IsConvention(style) {
		return notes, nil
	}
	if first := tally.First(style); first != "" && s.View.Real(first) == s.View.Real(s.Path) {
		findings = []finding.Finding{{
			Path: s.Path, Span: s.Open().Doc.ValueSpan("name"), Severity: rule.Info, Rule: rule.NameHabit, Runtimes: s.Judges(),
			Message: message.Sentences(
				describeConvention(style, message.Number(tally.Count(style)), message.Count(tally.Skills, "skill")),
				message.New("Most runtimes load them, but the open format requires the folder's name; --runtime spec reports each one."),
			),
		}}
	}
	return slices.DeleteFunc(notes, conventional), findings
}

func describeConvention(style naming.Style, some message.Number, all message.Message) message.Message {
	switch style.Form {
	case naming.Namespaced:
		return message.New("%s of the %s here write their names with a namespace before the folder's name.", some, all)
	case naming.Prefixed:
		return message.New("%s of the %s here write their names with %s before the folder's name.", some, all, text.Quote(style.Prefix))
	default:
		return message.New("%s of the %s here write their names as titles.", some, all)
	}
}

// allowHabitualKeys lowers a warning on a key to an info, if the collection has that key on purpose.
func allowHabitualKeys(s *resolve.Judged, others Collection, notes []runtimeNote) {
	for i, n := range notes {
		switch {
		case n.Habit == "" || n.Impact <= resolve.Advice || others.IsHabit == nil:
		case s.Pending:
			notes[i].Pending = true
		case others.IsHabit(n.Habit):
			notes[i].Impact = resolve.Advice
		}
	}
}

// sharedCauseOf returns the digest by which a report joins a note with those on other files, or 0. The advice on a
// key that may be a habit is joined too.
func sharedCauseOf(n runtimeNote) uint64 {
	cause := n.Shared
	if n.Impact <= resolve.Advice {
		cause = cmp.Or(cause, n.Habit)
	}
	if cause == "" {
		return 0
	}
	return finding.Digest([2]string{n.Rule.Name, cause})
}
