package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/skill"
)

// Notes returns all that the runtime has to say about the file.
func (v *Verdict) Notes() []Note {
	d, r := v.draft, v.draft.Reading
	notes, pending := slices.Clone(d.Notes), false
	if res := v.resolution; res != nil {
		if pending = res.site.world.only != ""; !pending {
			notes = slices.Concat(notes, d.rivalNotes(res.site), d.rootNotes(), v.costNotes())
			if d.Setup.SkillNotes != nil && r.Status != Skipped {
				notes = append(notes, d.Setup.SkillNotes(d, SkillFinder{res.site, v.Runtime})...)
			}
		}
		for i := range notes {
			notes[i].Pending = pending
		}
		if notes = append(notes, r.Notes...); d.Setup.BodyNotes != nil && r.Doc != nil && r.Status != Skipped && !r.Readme {
			notes = append(notes, d.Setup.BodyNotes(d)...)
		}
	}
	isPart := r.Command || r.Subagent
	isReadme := r.Flat && !isPart && r.Doc != nil && !r.Doc.Front.Found
	isPage := !isPart && r.Doc != nil && isAboutSkills(v.Path, r.Doc)
	for i := range notes {
		note := &notes[i]
		if note.Path == "" {
			note.Path = v.Path
		}
		if slices.ContainsFunc(note.Related, isRemote) {
			note.Related = slices.DeleteFunc(slices.Clone(note.Related), isRemote)
		}
		unguards := r.losesManualOnly() && note.Impact == Drops && strings.Contains(note.Effect.TODO(), ManualKey)
		if unguards && v.Status == Listed {
			note.Effect = message.New("%s, and so let the model run this manual-only skill", note.Effect)
		}
		note.Pending = note.Pending || pending && (unguards || note.Convention)
		if isPart {
			note.Effect, note.Cause, note.Advice = message.TODO(r.reword(note.Effect.TODO())), message.TODO(r.reword(note.Cause.TODO())), message.TODO(r.reword(note.Advice.TODO()))
		}
		switch {
		case isReadme:
			note.Impact = Remark
		case isPage:
			note.Impact, note.Fixes = Remark, nil
		}
	}
	return notes
}

// isAboutSkills reports whether a skill.md is a page or a command: it has no name, and is in no folder of skills.
func isAboutSkills(path string, doc *skill.Document) bool {
	if !isMain(path) || filepath.Base(path) == skill.FileName || doc.Front.Root.Get("name") != nil {
		return false
	}
	return !strings.Contains(strings.ToLower(filepath.Base(files.Parent(files.Parent(path)))), "skill")
}

// losesManualOnly reports whether the author made the skill manual only, and the runtime misses that.
func (r *Reading) losesManualOnly() bool {
	if !slices.Contains(r.Misreading.Lost, ManualKey) {
		return false
	}
	on, _ := r.Doc.Front.Root.Get(ManualKey).Switch()
	return on
}

// Noun stands for the kind of file that a note is on. It reads "skill", and is
// replaced in a note on a command or a subagent.
var Noun = message.New("skill")

// ManualKey is the field that keeps a skill from the model.
const ManualKey = "disable-model-invocation"

// ManualOnly is the reason why such a skill is hidden.
var ManualOnly = message.New("it is manual only: %s is true", ManualKey)
