package analysis

import (
	"slices"

	"skillsp/analysis/calls"
	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// runtimeNote is a note with the runtime that makes it.
type runtimeNote struct {
	resolve.Note
	runtime *resolve.Runtime
}

func (n runtimeNote) severity() rule.Severity {
	switch {
	case n.Impact == resolve.Drops && n.Evidence == resolve.Established:
		return rule.Error
	case n.Impact >= resolve.Alters:
		return rule.Warning
	case n.Impact == resolve.Advice:
		return rule.Info
	default:
		return rule.Hint
	}
}

func textNotesOf(verdicts []*resolve.Verdict) (byRuntime map[*resolve.Runtime][]resolve.Note) {
	for _, v := range verdicts {
		if notes := v.TextNotes(); len(notes) > 0 {
			if byRuntime == nil {
				byRuntime = map[*resolve.Runtime][]resolve.Note{}
			}
			byRuntime[v.Runtime] = notes
		}
	}
	return byRuntime
}

// notesOf returns the notes of some verdicts on a skill. For a runtime that is not among its judges, it reads the text again.
func notesOf(s *resolve.Judged, local Local, verdicts []*resolve.Verdict) (notes []runtimeNote) {
	for _, v := range verdicts {
		textNotes := local.notes[v.Runtime]
		if !slices.ContainsFunc(s.Verdicts, func(judge *resolve.Verdict) bool { return judge.Runtime == v.Runtime }) {
			textNotes = v.TextNotes()
		}
		for _, note := range v.NotesWith(textNotes) {
			notes = append(notes, runtimeNote{note, v.Runtime})
		}
	}
	return notes
}

func checkVerdicts(s *resolve.Judged, local Local, others Collection) []finding.Finding {
	notes := notesOf(s, local, s.Verdicts)
	if older, note, differs := s.VersionNote(); differs {
		notes = append(notes, runtimeNote{note, older})
	}
	notes, convention := allowNamingConvention(s, others, notes)
	if others.Names != nil {
		allowChosenName(s, notes)
	}
	allowOwnersCopy(s, notes)
	allowHabitualKeys(s, others, notes)
	return append(fromNotes(lowerByAudience(s, local, notes)), convention...)
}

// fromNotes gives one finding for each cause, however many runtimes note it. A cause with a pending note gets no
// finding yet.
func fromNotes(notes []runtimeNote) []finding.Finding {
	type cause struct {
		rule *rule.Rule
		path string
		text message.Message
		span text.Span
	}
	var order []cause
	groups := map[cause][]runtimeNote{}
	for _, n := range notes {
		key := cause{n.Rule, n.Path, n.Cause, n.Span}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], n)
	}
	var findings []finding.Finding
	for _, key := range order {
		if !slices.ContainsFunc(groups[key], func(n runtimeNote) bool { return n.Pending }) {
			findings = append(findings, merge(groups[key]))
		}
	}
	return findings
}

func merge(group []runtimeNote) finding.Finding {
	slices.SortStableFunc(group, func(a, b runtimeNote) int { return int(a.severity() - b.severity()) })
	worst := group[0]
	f := finding.Finding{Path: worst.Path, Span: worst.Span, Severity: worst.severity(), Rule: worst.Rule, AboutFolder: worst.AboutFolder, Cause: worst.Cause}
	f.Mistake, f.Shared = worst.Mistake, sharedCauseOf(worst)
	var effects []message.Message
	actors := map[message.Message][]message.Message{}
	for _, n := range group {
		if f.Severity <= rule.Warning && n.severity() > rule.Warning || slices.Contains(f.Runtimes, n.runtime.Name) {
			continue // this runtime handles the problem, so it is not affected
		}
		f.Runtimes = append(f.Runtimes, n.runtime.Name)
		if !n.Effect.IsZero() {
			effects = finding.AppendNew(effects, n.Effect)
			actors[n.Effect] = append(actors[n.Effect], n.runtime.Actor())
		}
		f.Related = finding.AppendNew(f.Related, n.Related...)
		f.Fixes = change.AppendNew(f.Fixes, n.Fixes)
	}
	for i, effect := range effects {
		effects[i] = message.New("%s will %s", message.And(actors[effect]), effect)
	}
	problem := worst.Cause
	if len(effects) > 0 {
		problem = message.New("%s: %s", message.Clauses(effects...), worst.Cause)
	}
	f.Message = message.Sentences(message.Sentence(problem), worst.Advice)
	return f
}

// CheckSettings returns the findings on a settings file, for the given
// runtimes that read it.
func CheckSettings(site *resolve.Site, path string, runtimes []*resolve.Runtime, cfg *config.Config) []finding.Finding {
	var notes []runtimeNote
	for _, r := range runtimes {
		for _, note := range site.SettingsNotes(r, path) {
			notes = append(notes, runtimeNote{note, r})
		}
	}
	failing := Guard(path, func() []finding.Finding { return calls.CheckSettings(site, path) })
	return applyConfig(site.View, append(fromNotes(notes), failing...), cfg)
}
