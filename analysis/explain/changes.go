package explain

import (
	"path/filepath"
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// This file works out what the author can change.

// relevantRules give advice that affects whether, or how, the model sees a skill.
var relevantRules = []*rule.Rule{rule.SettingsRule, rule.SkillNotFound, rule.SummaryCut, rule.ListingOverBudget, rule.DescriptionThin}

func (a *Explanation) addChanges() {
	v := a.Verdict
	if v.IsNonSkill() {
		a.Changes = []message.Message{a.Steps[0].Advice}
		return
	}
	if !filepath.IsAbs(v.Path) { // built in, or remote
		return
	}
	move := a.move()
	if !move.IsZero() && a.isElsewhere() {
		a.Changes = append(a.Changes, move)
	}
	for _, f := range a.findings() {
		// A file that is too unlike a subagent has only a hint, and here that is the answer.
		isTheCause := v.IsSubagent() && v.Status == resolve.Skipped && (f.Rule == rule.FieldMissing || f.Rule == rule.FrontmatterMissing)
		if f.Severity <= rule.Warning || slices.Contains(relevantRules, f.Rule) || isTheCause {
			a.addFinding(f)
		}
		if isTheCause && f.Severity == rule.Hint {
			a.Changes = append(a.Changes, message.New("To make it a subagent, give it frontmatter with a name and a description."))
		}
	}
	if !move.IsZero() && v.IsForeign() {
		a.Changes = append(a.Changes, move)
	}
	for _, step := range a.Steps {
		if !step.Advice.IsZero() {
			a.Changes = append(a.Changes, step.Advice)
		}
	}
	if len(a.Changes) == 0 && v.Status != resolve.Listed {
		a.Changes = []message.Message{message.New("Nothing, if you intend that %s.", v.Reason)}
	}
}

// isElsewhere reports whether the skill is judged as if it were in another folder.
func (a Explanation) isElsewhere() bool {
	v := a.Verdict
	return v.Home() != "" || v.Runtime.IsFormat() && a.Site.MeantFor(v.Path) != nil
}

// move returns the advice that brings a skill to where its runtime looks, or zero.
func (a Explanation) move() message.Message {
	v := a.Verdict
	dir := a.Site.Destination(v.Runtime, v.Path)
	switch {
	case dir == "" && v.Home() != "":
		return message.New("Move it to %s: %s does not look in its current folder.", v.Home(), v.Runtime.Title)
	case dir == "":
		return message.Message{}
	case v.Runtime.IsFormat():
		return message.New("Move it to %s: no runtime that skillsp knows looks in its current folder.", a.Site.PathOf(dir))
	case !v.IsForeign():
		return message.New("Move it to %s: %s does not look in its current folder.", a.Site.PathOf(dir), v.Runtime.Title)
	case a.Site.View.Exists(files.Child(dir, v.ID)):
		return message.Message{} // the runtime has its own
	default:
		return message.New("To use it in %s, put it in %s.", v.Runtime.Title, a.Site.PathOf(dir))
	}
}

// findings checks the file for this runtime alone, without the project's configuration.
func (a Explanation) findings() []finding.Finding {
	v, runtimes := a.Verdict, []*resolve.Runtime{a.Verdict.Runtime}
	if v.IsSubagent() {
		return analysis.CheckPart(a.Site, a.Site.Parts(v.Path, runtimes), nil, &config.Config{})
	}
	s := a.Site.Skill(v.Path, runtimes)
	s.Verdicts = []*resolve.Verdict{v}
	return analysis.Check(s.Judged, analysis.CheckLocal(s), analysis.Collection{}, &config.Config{})
}

func (a *Explanation) addFinding(f finding.Finding) {
	if f.Rule == rule.SettingsRule {
		f.Message = message.Sentences(f.Message, message.New("Change that setting if you did not intend this."))
	}
	a.Changes = append(a.Changes, message.New("%s: %s", a.Site.Where(f.Path, f.Span), f.Message))
	a.Files = append(a.Files, f.Path)
	for _, related := range f.Related {
		a.Files = append(a.Files, related.Path)
	}
}
