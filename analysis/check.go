// Package analysis turns skills, and the notes in their verdicts, into
// findings with fixes. It never tests a runtime's name, and it knows neither
// the editor protocol nor how findings are printed.
package analysis

import (
	"skillsp/analysis/fences"
	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// families are the checks that need more than the verdicts.
var families = []func(*resolve.Skill) []finding.Finding{
	paths.Check,
	paths.CheckAbovePlugin,
	paths.CheckHome,
	paths.CheckLinkedIntoPlugin,
	paths.CheckScripts,
	paths.CheckScriptsStart,
	checkFences,
	checkParameters,
	checkEvals,
	checkAdvice,
	checkHidden,
	checkSkillKeys,
	checkUnlisted,
	checkSuppressions,
}

// Check returns the findings on a skill and its side files.
func Check(s *resolve.Skill, others Collection, cfg *config.Config) []finding.Finding {
	return check(s, others, cfg, families)
}

func check(s *resolve.Skill, others Collection, cfg *config.Config, families []func(*resolve.Skill) []finding.Finding) []finding.Finding {
	findings := Guard(s.Path, func() []finding.Finding { return checkVerdicts(s, others) })
	// A flat file without frontmatter is probably a README.
	if s.File.Err == nil && (!s.Flat || s.Doc.Front.Found) {
		for _, family := range families {
			findings = append(findings, Guard(s.Path, func() []finding.Finding { return family(s) })...)
		}
		findings = append(findings, Guard(s.Path, func() []finding.Finding { return checkOverlap(s, others) })...)
	}
	dropBreakingFixes(s, findings)
	return applyConfig(s.Site.View, findings, cfg)
}

// Guard runs a check of a file. If the check panics, it returns one finding about that bug.
func Guard(path string, check func() []finding.Finding) (findings []finding.Finding) {
	defer func() {
		if cause := recover(); cause != nil {
			findings = []finding.Finding{{Path: path, Severity: rule.Warning, Rule: rule.CheckFailed, Message: message.Sentence(resolve.BugMessage(cause))}}
		}
	}()
	return check()
}

// applyConfig applies the user's levels and comments, and orders the findings.
func applyConfig(view *files.View, findings []finding.Finding, cfg *config.Config) []finding.Finding {
	findings = finding.SplitByLevel(finding.JoinRepeats(view, joinEncodingErrors(view, findings)), cfg)
	kept := findings[:0]
	var marked []finding.Finding
	for _, f := range findings {
		f.EachPlace(func(place *finding.Finding) {
			place.Severity = configuredSeverity(*place, cfg)
			place.Message = maskMessage(view, *place)
		})
		if f.SuppressedBy = silencerOf(view, f, cfg); f.SuppressedBy == config.NotSilenced {
			kept = append(kept, f)
		} else if cfg.KeepsSuppressed {
			f.Fixes = nil
			marked = append(marked, f)
		}
	}
	prove(view, kept)
	joinReindents(view, kept)
	return finding.Sorted(append(kept, marked...))
}

// configuredSeverity returns the severity of a finding after the user's level for its rule is applied.
func configuredSeverity(f finding.Finding, cfg *config.Config) rule.Severity {
	level := cfg.Levels[f.Rule.Name]
	for severity := rule.Error; severity <= rule.Hint; severity++ {
		if severity.String() == level && (!cfg.NoIgnores || severity < f.Severity) {
			return severity
		}
	}
	return f.Severity
}

func silencerOf(view *files.View, f finding.Finding, cfg *config.Config) config.Silencer {
	switch {
	case cfg.NoIgnores:
		return config.NotSilenced
	case finding.SilencedByComment(view.Read(f.Path), f):
		return config.ByComment
	case cfg.Levels[f.Rule.Name] == config.Off:
		return config.ByConfig
	default:
		return config.NotSilenced
	}
}

// Unreadable returns the finding on a file or folder that could not be read.
func Unreadable(path string, err error) finding.Finding {
	return finding.Finding{Path: path, Severity: rule.Error, Rule: rule.FileUnreadable, Message: message.New("skillsp cannot read this: %s.", err)}
}

// CheckConfig returns the problems in a configuration file.
func CheckConfig(path string, cfg *config.Config) []finding.Finding {
	var findings []finding.Finding
	for _, p := range cfg.Problems {
		findings = append(findings, finding.Finding{
			Path: path, Span: p.Span, Severity: rule.Error, Rule: rule.ConfigInvalid,
			Message: message.Sentences(message.New("skillsp cannot use this part of its configuration: %s.", p.Cause), p.Advice),
		})
	}
	return finding.Sorted(findings)
}

func checkFences(s *resolve.Skill) []finding.Finding {
	return fences.Check(s.Path, s.Doc, s.Judges())
}
