package engine

import (
	"cmp"
	"path/filepath"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/schema/rule"
)

// unopened returns the verdict on a file that the runtime never opens.
func (j judge) unopened(path string, source message.Message, note driver.Note) *Verdict {
	return j.unopenedAs(candidateAt(path), source, note)
}

func (j judge) unopenedAs(c driver.Candidate, source message.Message, note driver.Note) *Verdict {
	r := j.setup.summaryOf(j.view, c, nil, unopenedLayer)
	note.Span = r.IDAt
	m := &member{Member: driver.Member{Summary: &r.Summary}, summary: r}
	d := &draft{setup: j.setup, member: m, Draft: driver.Draft{
		Member: &m.Member, Setup: &j.setup.Setup,
		Path: c.Path, ID: c.Stem, Status: driver.Skipped, Reason: note.Cause, Notes: []driver.Note{note},
	}}
	return d.verdict(j.view, source)
}

func (j judge) refused(src *driver.Source, path string) *Verdict {
	note, ok := refusalOf(src, j.site.View, path)
	if !ok {
		note = driver.Note{
			Rule: rule.SkillNotFound, Impact: driver.Alters, Effect: message.New("not find this skill"),
			Cause: message.New("its scan of %s does not reach this folder", j.site.PathOf(src.Dir)),
		}
	}
	if note.Rule == rule.FileNameCase && j.setup.Host.IgnoresCase() {
		note.Effect = message.New("%s on a case-sensitive system, such as Linux", note.Effect)
	}
	if note.Rule == rule.SkillNotFound && src.Plugin != "" {
		note.Pending = j.alone
		if !j.alone && j.hasCommandFor(src, path) {
			note.Impact = driver.Remark
			note.Advice = message.New("The plugin has a command of that name, so this seems to be for another runtime.")
		}
	}
	return j.unopened(path, j.setup.label(src), note)
}

func (j judge) elsewhere(path string) *Verdict {
	dir := files.Parent(path)
	if at, ok := j.site.runtimes.placeOf(path); ok {
		dir = at.Dir
	} else if !isFlat(path) {
		dir = files.Parent(dir)
	}
	v := j.unopened(path, j.setup.folderLabel(dir), driver.Note{
		Rule: rule.SkillNotFound, Impact: driver.Advice, Effect: message.New("not find this skill"),
		Cause: message.New("%s is not among the folders searched here", j.site.PathOf(dir)),
	})
	v.foreign = true
	return v
}

// misplaced judges a skill that is in the runtime's own folder, but not in the source there.
func (j judge) misplaced(path string, at folders.Known) *Verdict {
	home := filepath.Join(at.Base, j.setup.Model.Reads[0])
	if j.site.isHomeBase(at.Base) {
		home = cmp.Or(j.site.ownSource(j.setup.runtime, at.Base), home)
	}
	note := driver.Note{
		Rule: rule.SkillNotFound, Impact: driver.Drops, Effect: message.New("not find this skill"),
		Cause: message.New("it is not in %s", j.site.PathOf(home)), Advice: message.New("Move its folder there."),
	}
	from, to := files.Parent(path), files.Child(home, candidateAt(path).Stem)
	if from != at.Dir && !j.site.View.Exists(to) {
		title := message.New("Move the skill to %s", j.site.PathOf(to))
		note.Fixes = []change.Set{{Title: title, Moves: []change.Move{{From: from, To: to}}}}
	}
	return j.unopened(path, j.setup.folderLabel(at.Dir), note)
}
