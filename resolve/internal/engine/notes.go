package engine

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// Notes returns all that the runtime has to say about the file. It may have to read the file again.
func (v *Verdict) Notes() []driver.Note { return v.NotesWith(v.TextNotes()) }

// TextNotes returns the notes that follow from the file's text and its place, whatever the other skills are.
// It may have to read the file again. The result is only for NotesWith, and refers to no parse.
func (v *Verdict) TextNotes() []driver.Note {
	if !v.isOpened() {
		return nil
	}
	d, r := v.draft, v.reading()
	hasBody := r.File.Err == nil && r.Status != driver.Skipped && !r.Readme
	if hasBody && d.setup.BodyNotes != nil {
		return slices.Concat(r.Notes, d.setup.BodyNotes(&d.Draft, r))
	}
	return r.Notes
}

// NotesWith is Notes, given the TextNotes of a verdict with the same Placement. It works from summaries.
func (v *Verdict) NotesWith(textNotes []driver.Note) []driver.Note {
	r := v.draft.member.summary
	notes := slices.Concat(v.draftNotes(), v.collectionNotes(), textNotes)
	isPart := r.Command || r.Subagent
	for i := range notes {
		note := &notes[i]
		if note.Path == "" {
			note.Path = v.Path
		}
		if slices.ContainsFunc(note.Related, isRemote) {
			note.Related = slices.DeleteFunc(slices.Clone(note.Related), isRemote)
		}
		makesCallable := r.losesManualOnly && note.Impact == driver.Drops && slices.Contains(note.LostKeys, driver.ManualKey)
		if makesCallable && v.Status == driver.Listed {
			note.Effect = message.New("%s, and so let the model run this manual-only %s", note.Effect, driver.Noun)
		}
		note.Pending = note.Pending || v.pending && (makesCallable || note.Convention)
		if isPart {
			for _, m := range []*message.Message{&note.Effect, &note.Cause, &note.Advice} {
				*m = withNoun(r.Candidate, *m)
			}
		}
		switch {
		case r.isReadme:
			note.Impact = driver.Remark
		case r.isPage:
			note.Impact, note.Fixes = driver.Remark, nil
		}
	}
	return notes
}

// draftNotes returns the notes from the file's place and the settings. Those of a pending verdict are
// what they would be without competitors. They delay the findings that they may join.
func (v *Verdict) draftNotes() []driver.Note {
	if !v.pending {
		return v.draft.Notes
	}
	notes := v.draft.setup.settle(v.view, []*member{v.draft.member}, true).drafts[0].Notes
	for i := range notes {
		notes[i].Pending = true
	}
	return notes
}

// collectionNotes returns the notes that depend on other skills.
func (v *Verdict) collectionNotes() []driver.Note {
	if v.resolution == nil {
		return nil
	}
	d, site := v.draft, v.resolution.site
	notes := slices.Concat(d.competitorNotes(site), d.rootNotes(), v.costNotes())
	if d.setup.SkillNotes != nil && d.Summary.Status != driver.Skipped {
		notes = append(notes, d.setup.SkillNotes(&d.Draft, v.reading().Preloads, skillFinder{site, v.Runtime})...)
	}
	if d.setup.ValueNotes != nil && d.Loads() {
		notes = append(notes, d.setup.ValueNotes(&d.Draft, site.machine)...)
	}
	return notes
}
