package workspace

import (
	"slices"
	"sync/atomic"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// This file checks a skill in two steps. The first needs its text and no other skill, and its outcome is
// kept. The second needs the summaries of all skills, and no text.

// depth says how much of a skill's check is done, and what is kept of it.
type depth int

const (
	fromKept  depth = iota // the first step is done once, and no text is kept
	afresh                 // for an open file: both steps are done, and the parses are kept for the next edit
	onlyLocal              // no other skill is read
)

// localResult is what stays of the first step.
type localResult struct {
	analysis.Local
	finished  []finding.Finding // the keys in the bundled files, and what the policies find
	readmes   []string          // those in its folder that need a check
	elsewhere []string          // the real paths of the files that it has read outside the skill's own
	usesModes bool              // it may depend on whether a file is executable, which no view keeps track of
}

// checkSkill checks the skill that is, or bundles, a file.
func (s *Snapshot) checkSkill(path string, how depth) []finding.Finding {
	cfg := s.configFor(path)
	path, ok := s.OwnerPath(s.linkedSkill(path))
	if !ok || cfg.Excludes(path) {
		return nil
	}
	judged, local := s.firstStep(path, how)
	findings := analysis.Check(judged, local.Local, s.collectionOf(judged), s.configFor(path))
	findings = slices.Concat(findings, local.finished)
	if !judged.Pending {
		for _, readme := range local.readmes {
			findings = append(findings, s.checkReadme(readme)...)
		}
	}
	return silenceExcluded(cfg, findings)
}

func (s *Snapshot) firstStep(path string, how depth) (*resolve.Judged, localResult) {
	site, named := s.Site(path), s.namedFor(path)
	var opened *resolve.Skill
	switch how {
	case fromKept:
		local := s.keptLocal(path)
		judged := s.inScratch(site.JudgeAgain(path, named, local.Placement))
		if local.AppliesTo(judged) {
			return judged, *local
		}
		opened = judged.Open()
	case afresh:
		s.locals.Delete(path) // it may be from before a file became executable
		opened = site.Skill(path, named)
	case onlyLocal:
		opened = site.Alone(s.View, path, named)
	}
	return opened.Judged, s.checkLocal(opened)
}

func (s *Snapshot) checkLocal(sk *resolve.Skill) localResult {
	startsWithPlaceholder(sk.View, sk.Path) // while the text is at hand
	finished := append(s.bundledKeys(sk), s.skillPolicies(sk)...)
	return localResult{Local: analysis.CheckLocal(sk), finished: finished, readmes: bundledReadmes(sk)}
}

// keptLocal returns the outcome of a skill's first step. It takes that step again only if a file that it may have read has changed.
func (s *Snapshot) keptLocal(path string) *localResult {
	site := s.Site(path)
	check := func() *localResult {
		own := s.View.Real(site.FilesOf(path))
		var elsewhere memo.Table[string, bool]
		var asksMode atomic.Bool
		view := s.View.Scratch(own).Observed(func(read string, access files.Access) {
			if access == files.Mode {
				asksMode.Store(true)
			} else if !files.Within(own, read) {
				elsewhere.Put(read, true)
			}
		})
		local := s.checkLocal(site.Alone(view, path, s.namedFor(path)))
		local.elsewhere = elsewhere.Keys()
		local.usesModes = asksMode.Load() || local.HasNote(rule.HookScript) // a runtime asks through its setup's view
		return &local
	}
	update := func(old *localResult, changed []string) *localResult {
		isChanged := func(path string) bool { return hasAtOrBelow(changed, path) }
		if old.usesModes || isChanged(s.View.Real(site.FilesOf(path))) || slices.ContainsFunc(old.elsewhere, isChanged) {
			return check()
		}
		return old
	}
	return s.locals.Get(path, newLatest).GetIn(&s.changes, check, update)
}

// hasAtOrBelow reports whether one of some sorted paths is at or below a path.
func hasAtOrBelow(sorted []string, path string) bool {
	_, isAmong := slices.BinarySearch(sorted, path)
	return isAmong || len(files.SortedBelow(sorted, path)) > 0
}

func newLatest[K comparable, V any](K) *incremental.Latest[V] { return new(incremental.Latest[V]) }

// silenceExcluded suppresses the findings that are in excluded files next to the checked one.
func silenceExcluded(cfg *config.Config, findings []finding.Finding) []finding.Finding {
	for i, f := range findings {
		if cfg.Excludes(f.Path) {
			findings[i].SuppressedBy, findings[i].Fixes = config.ByConfig, nil
		}
	}
	return findings
}
