package engine

import (
	"path/filepath"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/schema/rule"
)

// unopened returns the verdict on a file that the runtime never opens.
func (res *resolution) unopened(path string, source message.Message, note driver.Note) *Verdict {
	c := candidateAt(path)
	doc := res.site.machine.Document(path)
	note.Span = doc.Anchor()
	reading := &driver.Reading{Candidate: c, Runtime: res.setup.runtime.program().model, Doc: doc}
	d := &draft{setup: res.setup, Draft: driver.Draft{
		Member: &driver.Member{Reading: reading}, Setup: &res.setup.Setup,
		Path: path, ID: c.Stem, Status: driver.Skipped, Reason: note.Cause, Notes: []driver.Note{note},
	}}
	return d.verdict(source)
}

func (res *resolution) refused(src *driver.Source, path string) *Verdict {
	note, ok := refusalOf(src, res.site.View, path)
	if !ok {
		note = driver.Note{
			Rule: rule.SkillNotFound, Impact: driver.Alters, Effect: message.New("not find this skill"),
			Cause: message.New("its scan of %s does not reach this folder", res.site.PathOf(src.Dir)),
		}
	}
	if note.Rule == rule.FileNameCase && res.setup.Host.IgnoresCase() {
		note.Effect = message.New("%s on a case-sensitive system, such as Linux", note.Effect)
	}
	if note.Rule == rule.SkillNotFound && src.Plugin != "" {
		note.Pending = res.site.world.only != ""
		if res.hasCommandFor(src, path) {
			note.Impact = driver.Remark
			note.Advice = message.New("The plugin has a command of that name, so this seems to be for another runtime.")
		}
	}
	return res.unopened(path, res.setup.label(src), note)
}

func (res *resolution) elsewhere(path string) *Verdict {
	dir := files.Parent(path)
	if at, ok := res.site.runtimes.placeOf(path); ok {
		dir = at.Dir
	} else if !isFlat(path) {
		dir = files.Parent(dir)
	}
	v := res.unopened(path, res.setup.folderLabel(dir), driver.Note{
		Rule: rule.SkillNotFound, Impact: driver.Advice, Effect: message.New("not find this skill"),
		Cause: message.New("%s is not among the folders searched here", res.site.PathOf(dir)),
	})
	v.foreign = true
	return v
}

// misplaced judges a skill that is in the runtime's own folder, but not in the source there.
func (res *resolution) misplaced(path string, at folders.Known) *Verdict {
	home := filepath.Join(at.Base, res.setup.Model.Reads[0])
	note := driver.Note{
		Rule: rule.SkillNotFound, Impact: driver.Drops, Effect: message.New("not find this skill"),
		Cause: message.New("it is not in %s", res.site.PathOf(home)), Advice: message.New("Move its folder there."),
	}
	from, to := files.Parent(path), files.Child(home, candidateAt(path).Stem)
	if from != at.Dir && !res.site.View.Exists(to) {
		title := message.New("Move the skill to %s", res.site.PathOf(to))
		note.Fixes = []change.Set{{Title: title, Moves: []change.Move{{From: from, To: to}}}}
	}
	return res.unopened(path, res.setup.folderLabel(at.Dir), note)
}
