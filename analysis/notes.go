package analysis

import (
	"slices"

	"skillsp/analysis/finding"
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

func notesOf(verdicts []*resolve.Verdict) (notes []runtimeNote) {
	for _, verdict := range verdicts {
		for _, note := range verdict.Notes() {
			notes = append(notes, runtimeNote{note, verdict.Runtime})
		}
	}
	return notes
}

func checkVerdicts(s *resolve.Skill, others Collection) []finding.Finding {
	notes := notesOf(s.Verdicts)
	if older, note, differs := s.VersionNote(); differs {
		notes = append(notes, runtimeNote{note, older})
	}
	notes, convention := allowNamingConvention(s, others, notes)
	if others.Names != nil {
		allowChosenName(s, notes)
	}
	allowOwnersCopy(s, notes)
	return append(fromNotes(lowerByAudience(s, notes)), convention...)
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
	f.Mistake = worst.Mistake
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
		f.Fixes = finding.AppendNewFixes(f.Fixes, n.Fixes)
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
	return applyConfig(site.View, fromNotes(notes), cfg)
}
