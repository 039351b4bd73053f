// Package analysis turns skills, and the notes in their verdicts, into
// findings with fixes. It never tests a runtime's name, and it knows neither
// the editor protocol nor how findings are printed.
package analysis

import (
	"skillsp/analysis/fences"
	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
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
	paths.CheckScriptsRunnable,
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
	return applyConfig(s.View, findings, cfg)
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

// Unreadable returns the finding on a file or folder that could not be read.
func Unreadable(path string, err error) finding.Finding {
	return finding.Finding{Path: path, Severity: rule.Error, Rule: rule.FileUnreadable, Message: message.New("skillsp cannot read this: %s.", err)}
}

func checkFences(s *resolve.Skill) []finding.Finding {
	return fences.Check(s.Path, s.Doc, s.Judges())
}
