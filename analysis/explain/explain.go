// Package explain says, step by step, why a skill does or does not show up.
// The command line and the editor show the same messages. It does not know how they are laid out.
package explain

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// Explanation is what one runtime does with one file.
type Explanation struct {
	Verdict     *resolve.Verdict
	Site        *resolve.Site
	ArchivePath string // the path of its archive, joined with its name there; "" for a file on the disk
	Steps       []resolve.Step
	Changes     []message.Message // what the author can do about it
	Files       []string          // those that the steps and changes name
}

// Title says the outcome in one line. Its text is raw.
func (a Explanation) Title() message.Message {
	v := a.Verdict
	if v.Home() != "" {
		return message.New("%s: %s", v.Runtime.Title, outcomeIfInstalled(v))
	}
	return message.New("%s: %s", v.Runtime.Title, outcome(v))
}

func outcome(v *resolve.Verdict) message.Message {
	switch v.Status {
	case resolve.Listed:
		return message.New("%s is listed", v.ID)
	case resolve.Hidden:
		return message.New("%s is hidden", v.ID)
	case resolve.Shadowed:
		return message.New("%s is shadowed", v.ID)
	default:
		return message.New("%s is skipped", v.ID)
	}
}

func outcomeIfInstalled(v *resolve.Verdict) message.Message {
	switch v.Status {
	case resolve.Listed:
		return message.New("%s is not installed, and would be listed", v.ID)
	case resolve.Hidden:
		return message.New("%s is not installed, and would be hidden", v.ID)
	case resolve.Shadowed:
		return message.New("%s is not installed, and would be shadowed", v.ID)
	default:
		return message.New("%s is not installed, and would be skipped", v.ID)
	}
}

// The names of the rows that come before and after the steps.
const (
	fileRow   = "file"
	launchRow = "launch"
	changeRow = "change"
)

// Rows returns all that is said below the title: where the file is, the steps, and what to change.
func (a Explanation) Rows() (rows []resolve.Step) {
	v := a.Verdict
	if a.ArchivePath != "" {
		rows = append(rows, resolve.Step{Name: fileRow, Text: message.Verbatim(a.ArchivePath)})
	} else if v.Path != "" {
		rows = append(rows, resolve.Step{Name: fileRow, Text: message.New("%s", a.Site.PathOf(v.Path))})
	}
	if v.Runtime.Scans() && a.ArchivePath == "" {
		rows = append(rows, resolve.Step{Name: launchRow, Text: message.Verbatim(filepath.ToSlash(cmp.Or(v.Launch(), a.Site.Launch)))})
	}
	rows = append(rows, a.Steps...)
	changes := cmp.Or(message.Lines(a.Changes...), message.New("Nothing."))
	return append(rows, resolve.Step{Name: changeRow, Text: changes})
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
			a.ArchivePath = name + "/" + unpacked.Entry(file)
			explanations = append(explanations, a)
		}
	}
	return explanations
}

// relevantRules give advice that affects whether, or how, the model sees a skill.
var relevantRules = []*rule.Rule{rule.SettingsRule, rule.SkillNotFound, rule.SummaryCut, rule.ListingOverBudget, rule.DescriptionThin}

func explanation(site *resolve.Site, v *resolve.Verdict) Explanation {
	a := Explanation{Verdict: v, Site: site, Steps: v.Steps(), Files: v.StepFiles()}
	if home := v.Home(); home != "" {
		a.Changes = append(a.Changes, message.New("Move it to %s: %s does not look in its current folder.", home, v.Runtime.Title))
	}
	if !filepath.IsAbs(v.Path) { // built in, or remote
		return a
	}
	s := site.Skill(v.Path, []*resolve.Runtime{v.Runtime})
	s.Verdicts = []*resolve.Verdict{v}
	for _, f := range analysis.Check(s.Judged, analysis.CheckLocal(s), analysis.Collection{}, &config.Config{}) {
		if f.Severity > rule.Warning && !slices.Contains(relevantRules, f.Rule) {
			continue
		}
		if f.Rule == rule.SettingsRule {
			f.Message = message.Sentences(f.Message, message.New("Change that setting if you did not intend this."))
		}
		a.Changes = append(a.Changes, message.New("%s: %s", site.Where(f.Path, f.Span), f.Message))
		a.Files = append(a.Files, f.Path)
		for _, related := range f.Related {
			a.Files = append(a.Files, related.Path)
		}
	}
	for _, step := range a.Steps {
		if !step.Advice.IsZero() {
			a.Changes = append(a.Changes, step.Advice)
		}
	}
	if len(a.Changes) == 0 && v.Status != resolve.Listed {
		a.Changes = []message.Message{message.New("Nothing, if you intend that %s.", v.Reason)}
	}
	return a
}
