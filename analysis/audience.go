package analysis

import (
	"slices"

	"skillsp/analysis/naming"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// weighByAudience settles what only the open format has against a skill that is
// written for certain programs. It stays a fault if one of them is harmed too, and
// the finding then names that program. Otherwise it is advice on portability.
func weighByAudience(s *resolve.Skill, notes []runtimeNote) []runtimeNote {
	objects := func(n runtimeNote) bool { return n.runtime.IsFormat() && n.severity() <= rule.Warning }
	if !slices.ContainsFunc(notes, objects) {
		return notes
	}
	audience := s.Audience()
	if len(audience) == 0 {
		// Nearly every program that is modelled loads such a name, so another is likely to.
		for i, n := range notes {
			if objects(n) && n.Convention && s.IsForOtherProgram() {
				notes[i].Impact = resolve.Advice
			}
		}
		return notes
	}
	theirs := notesOf(audience)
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

// allowChosenName makes a hint of a name that differs from its folder by choice,
// or from the folder of a clone, which each user names.
func allowChosenName(s *resolve.Skill, notes []runtimeNote) {
	for i, n := range notes {
		if n.Rule != rule.NameFolderMismatch {
			continue
		}
		name := s.Doc.Front.Root.Get("name").Str()
		if s.Site.View.GitRoot(s.Dir) == s.Dir || naming.IsVariant(name, files.Show(s.Site.Project, s.Dir)) {
			notes[i].Impact = resolve.Remark
		}
	}
}

// allowOwnersCopy makes an info of a skill that one runtime passes over for another
// of the project's, while the program whose folder it is in still loads it.
func allowOwnersCopy(s *resolve.Skill, notes []runtimeNote) {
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
