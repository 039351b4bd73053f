package analysis

import (
	"slices"

	"skillsp/analysis/naming"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// lowerByAudience sets the severity of the open format's objections to a skill that is written for certain
// programs. An objection stays a problem if one of those programs is affected too, and the finding then names that
// program. Otherwise it becomes advice about portability.
func lowerByAudience(s *resolve.Judged, local Local, notes []runtimeNote) []runtimeNote {
	objects := func(n runtimeNote) bool { return n.runtime.IsFormat() && n.severity() <= rule.Warning }
	if !slices.ContainsFunc(notes, objects) {
		return notes
	}
	audience := s.Audience()
	if len(audience) == 0 {
		// Nearly every program that skillsp knows loads such a name, so an unknown program probably does too.
		for i, n := range notes {
			if objects(n) && n.Convention && s.IsForOtherProgram() {
				notes[i].Impact = resolve.Advice
			}
		}
		return notes
	}
	theirs := notesOf(s, local, audience)
	var shared []runtimeNote
	for i, n := range notes {
		if !objects(n) {
			continue
		}
		harmed := false
		for _, other := range theirs {
			if other.Rule != n.Rule || other.severity() > rule.Warning {
				continue
			}
			harmed = true
			if other.Span == n.Span && other.Cause == n.Cause {
				shared = append(shared, other)
			}
		}
		if !harmed {
			notes[i].Impact = resolve.Advice
		}
	}
	return append(shared, notes...)
}

// allowChosenName lowers a name that differs from its folder to a hint, if the author chose the difference, or if
// the folder is the root of a clone, which each user names.
func allowChosenName(s *resolve.Judged, notes []runtimeNote) {
	for i, n := range notes {
		if n.Rule != rule.NameFolderMismatch {
			continue
		}
		name := s.WrittenName()
		if s.View.GitRoot(s.Dir) == s.Dir || naming.IsVariant(name, files.Show(s.Site.Project, s.Dir)) {
			notes[i].Impact = resolve.Remark
		}
	}
}

// allowOwnersCopy lowers a shadowed skill to an info, if one runtime prefers another skill of the project but the
// program that owns the skill's folder still loads it.
func allowOwnersCopy(s *resolve.Judged, notes []runtimeNote) {
	for i, n := range notes {
		if n.Rule != rule.SkillShadowed || len(n.Related) == 0 || !files.Within(s.Site.Project, n.Related[0].Path) {
			continue
		}
		owner := s.OwnersVerdict()
		loads := owner != nil && owner.Status != resolve.Skipped && owner.Status != resolve.Shadowed
		if loads && owner.Runtime != n.runtime {
			notes[i].Impact = min(n.Impact, resolve.Advice)
		}
	}
}
