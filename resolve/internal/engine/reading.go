package engine

import (
	"errors"
	"fmt"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

type readingKey struct {
	runtime *Runtime
	driver.Candidate
	layer driver.Layer
}

// newReading returns a reading that the runtime has yet to fill in.
func (s *setup) newReading(c driver.Candidate, layer driver.Layer, file *files.File) *driver.Reading {
	return &driver.Reading{Candidate: c, Runtime: s.runtime.program().model, Layer: layer, File: file, ID: c.Stem, Status: driver.Listed}
}

// read returns the runtime's reading of a file, which is cached with the file.
// The text comes from the view, unless fetched is set.
func (s *setup) read(view *files.View, c driver.Candidate, fetched *files.File, layer driver.Layer) *driver.Reading {
	file := fetched
	if file == nil {
		file = view.Read(c.Path)
	}
	return memo.Of(&file.Derived, readingKey{s.runtime, c, layer}, func() (r *driver.Reading) {
		r = s.newReading(c, layer, file)
		// Each skill's verdict depends on the readings of all its neighbours.
		defer func() {
			if cause := recover(); cause != nil {
				r = s.newReading(c, layer, file)
				markSkipped(r, driver.Note{Rule: rule.CheckFailed, Impact: driver.Alters, Cause: BugMessage(cause)})
			}
		}()
		if file.Err != nil {
			markUnreadable(r, view, file.Err)
			return r
		}
		r.Doc = skill.Of(file, s.Vocabulary)
		s.Model.Read(r)
		return r
	})
}

// BugMessage describes a crash, as a clause.
func BugMessage(cause any) message.Message {
	return message.New("skillsp has a bug, so a part of its check is missing here: %s", text.Excerpt(fmt.Sprint(cause)))
}

func markUnreadable(r *driver.Reading, view *files.View, err error) {
	note := driver.Note{Rule: rule.FileUnreadable, Impact: driver.Drops, Cause: message.New("skillsp cannot read this file: %s", err)}
	if errors.Is(err, files.ErrDangling) {
		note.Effect = driver.SkipEffect
		note.Cause = message.New("it is a link to %s, which does not exist", text.Quote(view.Target(r.Path)))
		note.Advice = message.New("Point the link at the %s, or remove it.", driver.Noun)
	}
	markSkipped(r, note)
}

// markSkipped makes a note the only one of a reading, and the reason why the file is skipped.
func markSkipped(r *driver.Reading, note driver.Note) {
	r.Status, r.Reason = driver.Skipped, note.Cause
	r.Notes = []driver.Note{note}
}

// BrokenBy reports whether edits to the frontmatter would make this runtime lose the skill or its ID,
// although the YAML stays valid.
func (v *Verdict) BrokenBy(edits []text.Edit) bool {
	breaksSkill := v.Runtime.model.BreaksSkill
	if breaksSkill == nil || v.resolution == nil || v.draft.Reading.Doc == nil {
		return false
	}
	before := v.draft.Reading
	file := &files.File{Text: text.Apply(before.Doc.Text, edits)}
	after := v.draft.setup.newReading(before.Candidate, before.Layer, file)
	after.Doc = skill.Of(file, before.Doc.Vocabulary)
	v.Runtime.model.Read(after)
	return breaksSkill(before, after)
}
