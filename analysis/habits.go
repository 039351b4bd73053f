package analysis

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/naming"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// allowNamingHabit takes out what only convention has against a name, if the whole
// collection writes its names that way. The first such skill gets one info for all.
func allowNamingHabit(s *resolve.Skill, others Collection, notes []runtimeNote) (kept []runtimeNote, findings []finding.Finding) {
	conventional := func(n runtimeNote) bool { return n.Convention }
	if others.Names == nil || s.Pending || !slices.ContainsFunc(notes, conventional) {
		return notes, nil
	}
	name := s.Doc.Front.Root.Get("name").Str()
	style := naming.StyleOf(name, filepath.Base(s.Dir))
	if style == "" || !naming.Tolerated(name) {
		return notes, nil
	}
	tally := others.Names()
	if !tally.IsHabit(style) {
		return notes, nil
	}
	if use := tally.ByStyle[style]; use.First != "" && s.Site.View.Real(use.First) == s.Site.View.Real(s.Path) {
		findings = []finding.Finding{{
			Path: s.Path, Span: s.Doc.ValueSpan("name"), Severity: rule.Info, Rule: rule.NameHabit, Runtimes: s.Judges(),
			Message: message.New("%s of the %s here write their names %s. Most runtimes load them, but the open format wants the folder's name; --runtime spec reports each.", message.Number(use.Skills), message.Count(tally.Skills, "skill"), style),
		}}
	}
	return slices.DeleteFunc(notes, conventional), findings
}
