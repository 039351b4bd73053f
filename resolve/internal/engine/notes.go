package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// Notes returns all that the runtime has to say about the file.
func (v *Verdict) Notes() []driver.Note {
	d, r := v.draft, v.draft.Reading
	notes, pending := slices.Clone(d.Notes), false
	if res := v.resolution; res != nil {
		if pending = res.site.world.only != ""; !pending {
			notes = slices.Concat(notes, d.rivalNotes(res.site), d.rootNotes(), v.costNotes())
			if d.setup.SkillNotes != nil && r.Status != driver.Skipped {
				notes = append(notes, d.setup.SkillNotes(&d.Draft, skillFinder{res.site, v.Runtime})...)
			}
		}
		for i := range notes {
			notes[i].Pending = pending
		}
		if notes = append(notes, r.Notes...); d.setup.BodyNotes != nil && r.Doc != nil && r.Status != driver.Skipped && !r.Readme {
			notes = append(notes, d.setup.BodyNotes(&d.Draft)...)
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
		unguards := losesManualOnly(r) && note.Impact == driver.Drops && slices.Contains(note.LostKeys, driver.ManualKey)
		if unguards && v.Status == driver.Listed {
			note.Effect = message.New("%s, and so let the model run this manual-only %s", note.Effect, driver.Noun)
		}
		note.Pending = note.Pending || pending && (unguards || note.Convention)
		if isPart {
			for _, m := range []*message.Message{&note.Effect, &note.Cause, &note.Advice} {
				*m = message.TODO(reword(r.Candidate, m.TODO()))
			}
		}
		switch {
		case isReadme:
			note.Impact = driver.Remark
		case isPage:
			note.Impact, note.Fixes = driver.Remark, nil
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
func losesManualOnly(r *driver.Reading) bool {
	if !slices.Contains(r.Misreading.Lost, driver.ManualKey) {
		return false
	}
	on, _ := r.Doc.Front.Root.Get(driver.ManualKey).Switch()
	return on
}
