// Package explain says, step by step, why a skill does or does not show up.
// The command line and the editor show the same text.
package explain

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// Explanation is what one runtime does with one file.
type Explanation struct {
	Verdict *resolve.Verdict
	Site    *resolve.Site
	Packed  string // the path of its archive, joined with its name there; "" for a file on the disk
	Steps   []resolve.Step
	Changes []string // what the author can do about it
	Files   []string // those that the steps and changes name
}

// Title says the outcome in one line. Its text is raw.
func (a Explanation) Title() message.Message {
	v, outcome := a.Verdict, " is "
	if v.Home() != "" {
		outcome = " is not installed, and would be "
	}
	return message.New("%s: %s%s%s", v.Runtime.Title, v.ID, outcome, string(v.Status))
}

// Rows returns all that is said below the title: where the file is, the steps, and what to change.
func (a Explanation) Rows() (rows []resolve.Step) {
	v := a.Verdict
	if a.Packed != "" {
		rows = append(rows, resolve.Step{Name: "file", Text: message.TODO(a.Packed)})
	} else if v.Path != "" {
		rows = append(rows, resolve.Step{Name: "file", Text: message.TODO(a.Site.Show(v.Path))})
	}
	if v.Runtime.Scans() && a.Packed == "" {
		rows = append(rows, resolve.Step{Name: "launch", Text: message.TODO(filepath.ToSlash(cmp.Or(v.Launch(), a.Site.Launch)))})
	}
	return append(append(rows, a.Steps...), resolve.Step{Name: "change", Text: cmp.Or(message.TODO(strings.Join(a.Changes, "\n")), message.New("Nothing."))})
}

// Path explains the skill that is, or bundles, a file.
func Path(snapshot *workspace.Snapshot, path string) []Explanation {
	s, ok := snapshot.Owner(path)
	if !ok {
		return nil
	}
	var explanations []Explanation
	for _, v := range snapshot.WithRuntimesInUse(s).Verdicts {
		explanations = append(explanations, explanation(s.Site, v))
	}
	return explanations
}

// Archive explains the skills in an archive, which is shown under a name.
func Archive(unpacked workspace.Unpacked, name string) (explanations []Explanation) {
	for _, file := range unpacked.Skills() {
		for _, a := range Path(unpacked.Snapshot, file) {
			a.Packed = name + "/" + unpacked.Entry(file)
			explanations = append(explanations, a)
		}
	}
	return explanations
}

// Advice that bears on whether, or how, the model sees a skill.
var relevantRules = []*rule.Rule{rule.SettingsRule, rule.SkillNotFound, rule.SummaryCut, rule.ListingOverBudget, rule.DescriptionThin}

func explanation(site *resolve.Site, v *resolve.Verdict) Explanation {
	a := Explanation{Verdict: v, Site: site, Steps: v.Steps(), Files: v.StepFiles()}
	if home := v.Home(); home != "" {
		a.Changes = append(a.Changes, "Put it in "+home+": "+v.Runtime.Title+" does not look where it lies.")
	}
	if !filepath.IsAbs(v.Path) { // built in, or remote
		return a
	}
	s := site.Skill(v.Path, []*resolve.Runtime{v.Runtime})
	s.Verdicts = []*resolve.Verdict{v}
	for _, f := range analysis.Check(s, &config.Config{}) {
		if f.Severity > rule.Warning && !slices.Contains(relevantRules, f.Rule) {
			continue
		}
		if f.Rule == rule.SettingsRule {
			f.Message = message.New("%s Change that setting if this is not meant.", f.Message)
		}
		a.Changes = append(a.Changes, site.Where(f.Path, f.Span).TODO()+": "+f.Message.TODO())
		a.Files = append(a.Files, f.Path)
		for _, related := range f.Related {
			a.Files = append(a.Files, related.Path)
		}
	}
	for _, step := range a.Steps {
		if !step.Advice.IsZero() {
			a.Changes = append(a.Changes, step.Advice.TODO())
		}
	}
	if len(a.Changes) == 0 && v.Status != resolve.Listed {
		a.Changes = []string{"Nothing, if it is meant that " + strings.TrimSuffix(v.Reason.TODO(), ".") + "."}
	}
	return a
}
