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
	r := v.draft.Reading
	pending := v.resolution != nil && v.resolution.site.world.only != ""
	notes := v.collectNotes(pending)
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
		makesCallable := losesManualOnly(r) && note.Impact == driver.Drops && slices.Contains(note.LostKeys, driver.ManualKey)
		if makesCallable && v.Status == driver.Listed {
			note.Effect = message.New("%s, and so let the model run this manual-only %s", note.Effect, driver.Noun)
		}
		note.Pending = note.Pending || pending && (makesCallable || note.Convention)
		if isPart {
			for _, m := range []*message.Message{&note.Effect, &note.Cause, &note.Advice} {
				*m = withNoun(r.Candidate, *m)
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

// collectNotes returns a new list of the notes from the settings, the other skills, the frontmatter and the body.
// While the verdict is pending, the other skills have not been read.
func (v *Verdict) collectNotes(pending bool) []driver.Note {
	d, r := v.draft, v.draft.Reading
	notes := slices.Clone(d.Notes)
	if v.resolution == nil {
		return notes
	}
	site := v.resolution.site
	if !pending {
		notes = slices.Concat(notes, d.competitorNotes(site), d.rootNotes(), v.costNotes())
		if d.setup.SkillNotes != nil && r.Status != driver.Skipped {
			notes = append(notes, d.setup.SkillNotes(&d.Draft, skillFinder{site, v.Runtime})...)
		}
	}
	for i := range notes {
		notes[i].Pending = pending
	}
	notes = append(notes, r.Notes...)
	hasBody := r.Doc != nil && r.Status != driver.Skipped && !r.Readme
	if hasBody && d.setup.BodyNotes != nil {
		notes = append(notes, d.setup.BodyNotes(&d.Draft)...)
	}
	return notes
}

// isAboutSkills reports whether a file named skill.md is a document or a command, not a skill: it has no
// name field, and is in no folder of skills.
func isAboutSkills(path string, doc *skill.Document) bool {
	if !isMain(path) || filepath.Base(path) == skill.FileName || doc.Front.Root.Get("name") != nil {
		return false
	}
	return !strings.Contains(strings.ToLower(filepath.Base(files.Parent(files.Parent(path)))), "skill")
}

// losesManualOnly reports whether the author made the skill manual only, but the runtime loses that field.
func losesManualOnly(r *driver.Reading) bool {
	if !slices.Contains(r.Misreading.Lost, driver.ManualKey) {
		return false
	}
	on, _ := r.Doc.Front.Root.Get(driver.ManualKey).Switch()
	return on
}
