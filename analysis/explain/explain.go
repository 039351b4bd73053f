// Package explain says, step by step, why a skill, a command or a subagent does or does not show up.
// The command line and the editor show the same messages. It does not know how they are laid out.
package explain

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/resolve"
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
	subject := message.Verbatim(v.ID)
	if v.IsSubagent() {
		subject = message.New("the subagent %s", v.ID)
	}
	if a.isElsewhere() || v.AwaitsPlugin() {
		return message.New("%s: %s", v.Runtime.Title, outcomeIfInstalled(subject, v.Status))
	}
	return message.New("%s: %s", v.Runtime.Title, outcome(subject, v.Status))
}

func outcome(subject message.Message, status resolve.Status) message.Message {
	switch status {
	case resolve.Listed:
		return message.New("%s is listed", subject)
	case resolve.Hidden:
		return message.New("%s is hidden", subject)
	case resolve.Shadowed:
		return message.New("%s is shadowed", subject)
	default:
		return message.New("%s is skipped", subject)
	}
}

func outcomeIfInstalled(subject message.Message, status resolve.Status) message.Message {
	switch status {
	case resolve.Listed:
		return message.New("%s is not installed, and would be listed", subject)
	case resolve.Hidden:
		return message.New("%s is not installed, and would be hidden", subject)
	case resolve.Shadowed:
		return message.New("%s is not installed, and would be shadowed", subject)
	default:
		return message.New("%s is not installed, and would be skipped", subject)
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

// Path explains a subagent, a command, or the skill that is or bundles a file. It also explains a dead link
// or a folder that is in the place of a skill.
func Path(snapshot *workspace.Snapshot, path string) (explanations []Explanation) {
	site, verdicts := verdictsOn(snapshot, path)
	if owner, ok := snapshot.OwnerPath(path); ok && len(verdicts) == 0 {
		site, verdicts = verdictsOn(snapshot, owner)
	}
	if len(verdicts) == 0 && path != "" {
		verdicts = snapshot.NonSkill(path)
	}
	for _, v := range verdicts {
		explanations = append(explanations, explanation(site, v))
	}
	return explanations
}

// Below explains the skills at and below a path. If there are none, it explains the subagents and commands there.
func Below(snapshot *workspace.Snapshot, path string) (explanations []Explanation) {
	paths := snapshot.SkillFiles([]string{path})
	if len(paths) == 0 {
		paths = append(workspace.Scope{Snapshot: snapshot, Dirs: []string{path}}.Subjects(), path)
		slices.Sort(paths)
	}
	for _, file := range slices.Compact(paths) {
		explanations = append(explanations, Path(snapshot, file)...)
	}
	return explanations
}

// verdictsOn returns the verdicts on a skill file, a subagent or a command, and the site at which they are made.
func verdictsOn(snapshot *workspace.Snapshot, path string) (site *resolve.Site, verdicts []*resolve.Verdict) {
	if path == "" {
		return nil, nil
	}
	if s, ok := snapshot.NearMiss(path); ok {
		return s.Site, s.Verdicts
	}
	if s, ok := snapshot.Skill(path); ok {
		return s.Site, snapshot.WithRuntimesInUse(s).Verdicts
	}
	site = snapshot.Site(path)
	for _, part := range snapshot.Parts(path) {
		if v := site.PartVerdict(part); v != nil {
			verdicts = append(verdicts, v)
		}
	}
	return site, verdicts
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

func explanation(site *resolve.Site, v *resolve.Verdict) Explanation {
	a := Explanation{Verdict: v, Site: site, Steps: v.Steps(), Files: v.StepFiles()}
	a.addChanges()
	return a
}
