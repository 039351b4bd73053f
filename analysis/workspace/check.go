package workspace

import (
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/parallel"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// Report is the outcome of checking some paths.
type Report struct {
	Checked  Counts
	Findings []finding.Finding
	Empty    []string // the paths that have nothing to check

	Suppressed []finding.Finding // by a comment or the configuration; they have no fixes
	Excluded   int               // the files and folders that the configuration kept from the check
	Old        int               // the findings that a Filter left out
	Incomplete []string          // the rules that WithRules left out, although they say that the check is incomplete
}

// Filter removes findings from the complete report on a view.
type Filter func(*files.View, Report) Report

// WithFilter returns a snapshot whose Check and Fixed see only the findings that a filter keeps.
func (s *Snapshot) WithFilter(filter Filter) *Snapshot {
	options := s.options
	options.filter = filter
	return newSnapshot(s.View, options)
}

// WithRules returns a snapshot whose Check, Fixed and Guessed see only the findings of the named rules.
func (s *Snapshot) WithRules(names []string) *Snapshot {
	next := s.next(s.View)
	next.options.rules = names
	return next
}

// Check returns the findings on the skills and settings at and below paths.
func (s *Snapshot) Check(paths []string) Report {
	report := s.check(paths, finding.Capped)
	report.Findings = finding.JoinShared(report.Findings, s.Site)
	return report
}

// CheckUncapped is Check without the limit on the findings of one rule in one file, and with each skill's own findings.
func (s *Snapshot) CheckUncapped(paths []string) Report { return s.check(paths, uncapped) }

func uncapped(findings []finding.Finding) []finding.Finding { return findings }

func (s *Snapshot) check(paths []string, limit func([]finding.Finding) []finding.Finding) Report {
	if s.options.filter == nil && s.options.rules == nil {
		return s.checkAll(paths, limit)
	}
	report := s.narrowed(s.checkAll(paths, uncapped))
	report.Findings, report.Suppressed = limit(report.Findings), limit(report.Suppressed)
	return report
}

// narrowed applies WithRules and WithFilter to a complete report.
func (s *Snapshot) narrowed(report Report) Report {
	if s.options.rules != nil {
		ofOtherRule := func(f finding.Finding) bool { return !slices.Contains(s.options.rules, f.Rule.Name) }
		for _, f := range report.Findings {
			if ofOtherRule(f) && slices.Contains(hidesOthers, f.Rule) {
				report.Incomplete = finding.AppendNew(report.Incomplete, f.Rule.Name)
			}
		}
		report.Findings = slices.DeleteFunc(report.Findings, ofOtherRule)
		report.Suppressed = slices.DeleteFunc(report.Suppressed, ofOtherRule)
	}
	if s.options.filter != nil {
		return s.options.filter(s.View, report)
	}
	return report
}

// hidesOthers are the rules whose findings say that other findings may be missing.
var hidesOthers = []*rule.Rule{rule.FileUnreadable, rule.CheckFailed, rule.ConfigInvalid}

func (s *Snapshot) checkAll(paths []string, limit func([]finding.Finding) []finding.Finding) Report {
	found := s.search(checkedKinds(), paths, s.checkFound)
	if len(paths) == 1 && s.View.IsFolder(paths[0]) {
		s.skillFiles.Put(paths[0], found.skillPaths()) // for the check of its README
	}
	subjects, several := s.distinct(found.subjects())
	results, silenced := make([][]finding.Finding, len(subjects)), make([][]finding.Finding, len(subjects))
	var last memo.Last[message.Message, message.Message] // a budget may give thousands of skills the same message
	parallel.Each(len(subjects), func(i int) {
		ways, linked := several[s.fileOf(subjects[i])]
		if !linked {
			ways = subjects[i : i+1]
		}
		shown, suppressed := splitSuppressed(s.allFindings(ways, paths, fromKept))
		for n := range shown {
			shown[n].Message = last.Get(shown[n].Message, func(m message.Message) message.Message { return m })
		}
		results[i], silenced[i] = limit(shown), limit(suppressed)
		if s.options.Progress != nil {
			s.options.Progress(len(subjects))
		}
	})
	return Report{
		Checked:    found.count(subjects),
		Findings:   finding.Sorted(append(slices.Concat(results...), found.unreadable...)),
		Empty:      found.empty,
		Suppressed: finding.Sorted(slices.Concat(silenced...)),
		Excluded:   len(found.excluded),
	}
}

// checkFound takes the first step of a skill's check as soon as a walk has found it.
func (s *Snapshot) checkFound(path string) {
	// After a crash nothing is kept, so the second step crashes in the same way, and reports it.
	analysis.Guard(path, func() []finding.Finding {
		s.keptLocal(path)
		return nil
	})
	if s.options.Progress != nil {
		s.options.Progress(0)
	}
}

// Findings returns the findings on the skill or the settings to which a file
// belongs, as for a file that the user has named. Some may be in other files. None is suppressed.
func (s *Snapshot) Findings(path string) []finding.Finding { return s.findings(path, nil, afresh) }

// Findings is Snapshot.Findings for a subject that only a walk of the scope has found. It keeps no text.
func (sc Scope) Findings(subject string) []finding.Finding {
	return sc.findings(subject, sc.Dirs, fromKept)
}

func (s *Snapshot) findings(path string, walked []string, how depth) []finding.Finding {
	shown, _ := splitSuppressed(analysis.Guard(path, func() []finding.Finding {
		subject, _ := s.Subject(path)
		paths := s.knownPaths(subject)
		if !slices.Contains(paths, subject) {
			return s.allFindings([]string{path}, walked, how)
		}
		return s.moved(s.allFindings(paths, walked, how), paths[0], subject)
	}))
	return finding.Capped(shown)
}

// allFindings checks the paths of one subject, to which a walk of the named paths has led.
func (s *Snapshot) allFindings(paths, named []string, how depth) []finding.Finding {
	return s.throughAll(paths, func(path string) []finding.Finding {
		return analysis.Guard(path, func() []finding.Finding {
			findings := s.unguarded(path, how)
			switch {
			case len(findings) == 0 || len(named) == 0:
				return findings
			case s.isSetAside(path, named, s.namesTemplate):
				return s.asHints(findings, s.disappearsWhenFilledIn, message.New("the file is in a template"))
			case s.isSetAside(path, named, s.namesUnoffered):
				return s.asHints(findings, isHarmlessUnused, message.New("the file is in a folder of archived, unfinished or third-party files"))
			case s.isSetAside(path, named, s.namesSamples):
				return s.asHints(findings, isHarmlessUnused, message.New("the file is a sample in another skill"))
			case s.isSetAside(path, named, s.namesTests):
				return s.asHints(findings, isHarmlessUnused, message.New("the file belongs to a test"))
			case s.isInnerMarketplace(path, named):
				return s.asOneInfo(findings, message.New("users get this plugin from the marketplace above it"))
			default:
				return findings
			}
		})
	})
}

func splitSuppressed(findings []finding.Finding) (shown, suppressed []finding.Finding) {
	shown = findings[:0]
	for _, f := range findings {
		if f.SuppressedBy == config.NotSilenced {
			shown = append(shown, f)
		} else {
			suppressed = append(suppressed, f)
		}
	}
	return shown, suppressed
}

func (s *Snapshot) unguarded(path string, how depth) []finding.Finding {
	k := s.checkedAs(path)
	switch {
	case k.subject == itsSkill:
		return s.checkSkill(path, how)
	case k.check != nil:
		return append(k.check(s, path), s.checkPolicies(s.View, path)...)
	case k.subject == itself:
		return s.checkPolicies(s.View.Scratch(path), path)
	default:
		return nil
	}
}

func (s *Snapshot) checkSettings(path string) []finding.Finding {
	if cfg := s.configFor(path); !cfg.Excludes(path) {
		site := s.Site(path)
		findings := analysis.CheckSettings(site, path, site.Versions(s.namedOrAll(), s.named(cfg.Named())), cfg)
		return append(silenceExcluded(cfg, findings), s.checkKeys(path)...)
	}
	return nil
}

func (s *Snapshot) checkCatalog(path string) []finding.Finding {
	if cfg := s.configFor(path); !cfg.Excludes(path) {
		return analysis.CheckCatalog(s.View, path, s.namedOrAll(), cfg)
	}
	return nil
}

func (s *Snapshot) checkDeadFolderLink(path string) []finding.Finding {
	if cfg := s.configFor(path); !cfg.Excludes(path) {
		return analysis.CheckDeadFolderLink(s.Site(path), path, cfg)
	}
	return nil
}
