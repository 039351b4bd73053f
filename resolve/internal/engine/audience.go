package engine

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Audience returns the verdicts of the programs that a skill is evidently written for. It applies if the
// open format judges the skill only because the skill is in no runtime's folder. The programs are the
// skill's other judges, and those that the project's README names. There are none if the README offers the
// skill in the open format too.
func (s *Judged) Audience() (verdicts []*Verdict) {
	if !s.formatIsFallback() {
		return nil
	}
	for _, r := range s.Site.runtimes {
		judges := slices.ContainsFunc(s.Verdicts, func(v *Verdict) bool { return v.Runtime == r })
		if !r.IsFormat() && (judges || s.readmeHas(r.model.Names)) {
			verdicts = append(verdicts, s.verdictOf(r))
		}
	}
	return verdicts
}

// formatIsFallback reports whether the open format judges the skill although nothing asks for it: not the
// user, the skill's folder or the README.
func (s *Judged) formatIsFallback() bool {
	isOffered := func(r *Runtime) bool { return r.IsFormat() && s.readmeHas(r.model.Names) }
	return s.byPlace && !s.Site.Owned(s.Path) && !slices.ContainsFunc(s.Site.runtimes, isOffered)
}

// unmodelledPrograms load skills too, and are not modelled.
var unmodelledPrograms = []string{"cursor", "windsurf", "trae", "cline", "kiro", "qoder", "codebuddy", "antigravity"}

// IsForOtherProgram reports whether the open format judges the skill in place of a program that skillsp
// does not model.
func (s *Judged) IsForOtherProgram() bool {
	return s.formatIsFallback() && s.readmeHas(unmodelledPrograms)
}

// readmeLeavesOut reports whether the project's README names other programs, but not a runtime.
func (s *Judged) readmeLeavesOut(r *Runtime) bool {
	isNamed := func(r *Runtime) bool { return s.readmeHas(r.model.Names) }
	return !isNamed(r) && (slices.ContainsFunc(s.Site.runtimes, isNamed) || s.readmeHas(unmodelledPrograms))
}

// OwnersVerdict returns the verdict of the program in whose own folder the skill is, or nil if that program
// is not among the judges.
func (s *Judged) OwnersVerdict() *Verdict {
	at, placed := s.Site.runtimes.placeOf(s.Path)
	for _, v := range s.Verdicts {
		if placed && v.Runtime.model.Folder == at.Folder && !v.Runtime.IsFormat() {
			return v
		}
	}
	return nil
}

type (
	readmeKey struct{ name string }
	wordsKey  struct{}
)

// readmeHas reports whether a README at the top of the project, in any language, has a word that starts with one of the names.
func (s *Judged) readmeHas(names []string) bool {
	return slices.ContainsFunc(s.View.Readmes(s.Site.Project), func(readme *files.File) bool {
		words := memo.Of(&readme.Derived, wordsKey{}, func() string { return strings.ToLower(text.Squeeze(readme.Text)) })
		return slices.ContainsFunc(names, func(name string) bool {
			return memo.Of(&readme.Derived, readmeKey{name}, func() bool { return startsWord(words, name) })
		})
	})
}

func startsWord(lower, name string) bool {
	for at := range text.Occurrences(lower, 0, name) {
		if at == 0 || lower[at-1] < 'a' || lower[at-1] > 'z' {
			return true
		}
	}
	return false
}

// IsNamedIn reports whether a text has one of the runtime's names.
func (r *Runtime) IsNamedIn(words string) bool { return hasName(words, r.model.Names) }

// NamesProgram reports whether a text names a program that loads skills, whether or not it is modelled.
func (all Runtimes) NamesProgram(words string) bool {
	return hasName(words, unmodelledPrograms) || slices.ContainsFunc(all, func(r *Runtime) bool { return !r.IsFormat() && r.IsNamedIn(words) })
}

func hasName(words string, names []string) bool {
	lower := strings.ToLower(words)
	return slices.ContainsFunc(names, func(name string) bool { return startsWord(lower, name) })
}
