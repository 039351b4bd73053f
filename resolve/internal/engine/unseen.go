package engine

import (
	"path/filepath"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// unseen returns the verdict on a file that the runtime never opens.
func (res *resolution) unseen(path, source string, note Note) *Verdict {
	c, doc := candidateAt(path), res.site.machine.Document(path)
	note.Span = doc.Anchor()
	d := &Draft{
		Member: &Member{Reading: &Reading{Candidate: c, Runtime: res.setup.runtime, Doc: doc}}, Setup: res.setup,
		Path: path, ID: c.Stem, Status: Skipped, Reason: note.Cause, Notes: []Note{note},
	}
	return d.verdict(source)
}

func (res *resolution) refused(src *Source, path string) *Verdict {
	note, ok := src.refusal(res.site.View, path)
	if !ok {
		note = Note{Rule: rule.SkillNotFound, Impact: Alters, Effect: message.New("not find this skill"), Cause: message.New("its scan of %s does not get here", res.site.Show(src.Dir))}
	}
	if note.Rule == rule.FileNameCase && res.setup.Host.ignoresCase() {
		note.Effect = message.New("%s where letter case counts, as on Linux", note.Effect)
	}
	if note.Rule == rule.SkillNotFound && src.Plugin != "" {
		note.Pending = res.site.world.only != ""
		if res.hasCommandFor(src, path) {
			note.Impact, note.Advice = Remark, message.New("The plugin has a command of that name, so this seems to be for another runtime.")
		}
	}
	return res.unseen(path, res.setup.label(src).TODO(), note)
}

func (res *resolution) elsewhere(path string) *Verdict {
	dir := files.Parent(path)
	if at, ok := res.site.runtimes.placeOf(path); ok {
		dir = at.Dir
	} else if !isFlat(path) {
		dir = files.Parent(dir)
	}
	v := res.unseen(path, res.site.Show(dir), Note{
		Rule: rule.SkillNotFound, Impact: Advice, Effect: message.New("not find this skill"), Cause: message.New("%s is not among the folders searched here", res.site.Show(dir)),
	})
	v.foreign = true
	return v
}

// strayed judges a skill in the runtime's own folder, but beside its source.
func (res *resolution) strayed(path string, at KnownFolder) *Verdict {
	home := filepath.Join(at.Base, res.setup.Model.Reads[0])
	note := Note{
		Rule: rule.SkillNotFound, Impact: Drops, Effect: message.New("not find this skill"),
		Cause: message.New("it is not in %s", res.site.Show(home)), Advice: message.New("Move its folder there."),
	}
	if from, to := files.Parent(path), files.Child(home, candidateAt(path).Stem); from != at.Dir && !res.site.View.Exists(to) {
		note.Fixes = []change.Set{{Title: message.New("Move the skill to %s", res.site.Show(to)), Moves: []change.Move{{From: from, To: to}}}}
	}
	return res.unseen(path, res.site.Show(at.Dir), note)
}
