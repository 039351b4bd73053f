// Package analysis turns skills, and the notes in their verdicts, into
// findings with fixes. It never tests a runtime's name, and it knows neither
// the editor protocol nor how findings are printed.
package analysis

import (
	"slices"

	"skillsp/analysis/calls"
	"skillsp/analysis/fences"
	"skillsp/analysis/finding"
	"skillsp/analysis/helpers"
	"skillsp/analysis/paths"
	"skillsp/analysis/references"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// localChecks read the text of a skill and the files in its folder. Of its verdicts they may use only what
// resolve.Placement covers.
var localChecks = []func(*resolve.Skill) []finding.Finding{
	paths.Check,
	paths.CheckAbovePlugin,
	paths.CheckHome,
	paths.CheckScripts,
	paths.CheckScriptsRunnable,
	checkCalls,
	checkFences,
	checkParameters,
	checkEvals,
	checkAdvice,
	checkHidden,
	checkSkillKeys,
	checkUnlisted,
	checkSuppressions,
}

// collectionChecks depend on other skills. They work from summaries, and read a text only to place a finding.
var collectionChecks = []func(*resolve.Judged, Collection) []finding.Finding{
	checkLinkedIntoPlugin,
	checkThinSummaries,
	checkOverlap,
}

// Local is the outcome of the checks that need a skill's text. It refers to no text and no parse.
type Local struct {
	Placement resolve.Placement // that the checks have assumed
	absent    []string          // the IDs that the checks took to be no skill's
	findings  []finding.Finding
	notes     map[*resolve.Runtime][]resolve.Note // the TextNotes of the judges that have any
	named     *references.Named                   // the other skills, commands and subagents that it names
	isSkill   bool                                // it is readable, and no README
}

// CheckLocal runs the checks that need a skill's text. The skill may be Pending.
func CheckLocal(s *resolve.Skill) Local { return checkLocal(s, localChecks) }

func checkLocal(s *resolve.Skill, checks []func(*resolve.Skill) []finding.Finding) Local {
	// A flat file without frontmatter is probably a README.
	local := Local{Placement: s.Placement(), isSkill: s.File.Err == nil && (!s.Flat || s.Doc.Front.Found)}
	local.findings = Guard(s.Path, func() []finding.Finding {
		local.notes = textNotesOf(s.Verdicts)
		return nil
	})
	if local.isSkill {
		for _, check := range checks {
			local.findings = append(local.findings, Guard(s.Path, func() []finding.Finding { return check(s) })...)
		}
		local.findings = append(local.findings, Guard(s.Path, func() []finding.Finding {
			local.named = references.InSkill(s)
			return nil
		})...)
	}
	// The text is at hand now, and will not be when the findings are finished.
	isPlain(s.View, s.Path)
	for _, f := range local.findings {
		isPlain(s.View, f.Path)
	}
	local.absent = s.Unanswered()
	return local
}

// AppliesTo reports whether the outcome stands now that the skill is judged among its neighbours. It nearly always does.
func (l Local) AppliesTo(s *resolve.Judged) bool {
	exists := func(id string) bool {
		_, ok := s.NeighbourFolder(id)
		return ok
	}
	return l.Placement == s.Placement() && !slices.ContainsFunc(l.absent, exists)
}

// HasNote reports whether a runtime has a note of some rule on the skill's text.
func (l Local) HasNote(of *rule.Rule) bool {
	for _, notes := range l.notes {
		if slices.ContainsFunc(notes, func(n resolve.Note) bool { return n.Rule == of }) {
			return true
		}
	}
	return false
}

// Check returns the findings on a skill and its side files, given the outcome of its local checks.
func Check(s *resolve.Judged, local Local, others Collection, cfg *config.Config) []finding.Finding {
	findings := slices.Concat(Guard(s.Path, func() []finding.Finding { return checkVerdicts(s, local, others) }), local.findings)
	if local.isSkill {
		for _, check := range collectionChecks {
			findings = append(findings, Guard(s.Path, func() []finding.Finding { return check(s, others) })...)
		}
		findings = append(findings, Guard(s.Path, func() []finding.Finding { return checkReferences(s, local.named, others) })...)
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

func checkCalls(s *resolve.Skill) []finding.Finding {
	findings, runs := helpers.Check(s)
	return append(findings, calls.Check(s, runs)...)
}

func checkFences(s *resolve.Skill) []finding.Finding {
	return fences.Check(s.Path, s.Doc, s.Judges())
}

func checkLinkedIntoPlugin(s *resolve.Judged, _ Collection) []finding.Finding {
	return paths.CheckLinkedIntoPlugin(s)
}
