package engine

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/text"
)

// Audience returns the verdicts of the programs that a skill is evidently written for,
// if the open format judges it only because it is in no runtime's folder. They are its
// other judges, and those that the project's README names. There are none if the README
// offers the skill in the open format too.
func (s *Skill) Audience() (verdicts []*Verdict) {
	if !s.formatStandsIn() {
		return nil
	}
	for _, r := range s.Site.runtimes {
		judges := slices.ContainsFunc(s.Verdicts, func(v *Verdict) bool { return v.Runtime == r })
		if !r.IsFormat() && (judges || s.Site.readmeHas(r.model.Names)) {
			verdicts = append(verdicts, s.Site.verdict(r, s.Path))
		}
	}
	return verdicts
}

// formatStandsIn reports whether neither the user, the skill's place nor the README asks for the open format.
func (s *Skill) formatStandsIn() bool {
	isOffered := func(r *Runtime) bool { return r.IsFormat() && s.Site.readmeHas(r.model.Names) }
	return s.byPlace && !s.Site.Owned(s.Path) && !slices.ContainsFunc(s.Site.runtimes, isOffered)
}

// otherPrograms load skills too, and are not modelled.
var otherPrograms = []string{"cursor", "windsurf", "trae", "cline", "kiro", "qoder", "codebuddy", "antigravity"}

// IsForOtherProgram reports whether the open format stands in for a program that is not modelled.
func (s *Skill) IsForOtherProgram() bool {
	return s.formatStandsIn() && s.Site.readmeHas(otherPrograms)
}

// OwnersVerdict returns that of the program in whose own folder the skill is, if it is among the judges.
func (s *Skill) OwnersVerdict() *Verdict {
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
func (s *Site) readmeHas(names []string) bool {
	return slices.ContainsFunc(s.View.Readmes(s.Project), func(readme *files.File) bool {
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
