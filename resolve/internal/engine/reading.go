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

func (s *setup) read(view *files.View, c driver.Candidate, fetched *files.File, layer driver.Layer) *driver.Reading {
	file := fetched
	if file == nil {
		file = view.Read(c.Path)
	}
	return memo.Of(&file.Derived, readingKey{s.runtime, c, layer}, func() (r *driver.Reading) {
		r = &driver.Reading{Candidate: c, Runtime: s.runtime.program().model, Layer: layer, File: file, ID: c.Stem, Status: driver.Listed}
		// Each skill's verdict rests on the readings of all its neighbours.
		defer func() {
			if cause := recover(); cause != nil {
				note := driver.Note{Rule: rule.CheckFailed, Impact: driver.Alters, Cause: BugMessage(cause)}
				r = &driver.Reading{Candidate: c, Runtime: s.runtime.program().model, Layer: layer, File: file, ID: c.Stem, Status: driver.Skipped, Reason: note.Cause, Notes: []driver.Note{note}}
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

// BugMessage words a crash, as a clause.
func BugMessage(cause any) message.Message {
	return message.New("skillsp has a fault, so a part of its check is missing here: %s", text.Excerpt(fmt.Sprint(cause)))
}

func markUnreadable(r *driver.Reading, view *files.View, err error) {
	note := driver.Note{Rule: rule.FileUnreadable, Impact: driver.Drops, Cause: message.New("skillsp cannot read this file: %s", err)}
	if errors.Is(err, files.ErrDangling) {
		note.Effect, note.Cause, note.Advice = driver.SkipEffect, message.New("it is a link to %s, which does not exist", text.Quoted(view.Target(r.Path))), message.New("Point it at the %s, or remove it.", driver.Noun)
	}
	r.Status, r.Reason, r.Notes = driver.Skipped, note.Cause, []driver.Note{note}
}
