package engine

import (
	"errors"
	"fmt"
	"io/fs"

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

// read returns the runtime's reading of a file, which is dropped with the text.
func (s *setup) read(view *files.View, file *files.File, c driver.Candidate, layer driver.Layer) *driver.Reading {
	blank := func() *driver.Reading {
		r := driver.NewReading(s.runtime.program().model, c, layer, file)
		r.Doc = skill.Of(file, s.Vocabulary)
		return r
	}
	return memo.Of(&file.Derived, readingKey{s.runtime, c, layer}, func() (r *driver.Reading) {
		// Each skill's verdict depends on the readings of all its neighbours.
		defer func() {
			if cause := recover(); cause != nil {
				r = s.unread(c, layer)
				markSkipped(r, driver.Note{Rule: rule.CheckFailed, Impact: driver.Alters, Cause: BugMessage(cause)})
			}
		}()
		switch {
		case layer == unopenedLayer:
			r = blank()
		case file.Err != nil:
			r = s.unread(c, layer)
			markUnreadable(r, view, file.Err)
		default:
			r = blank()
			s.Model.Read(r)
		}
		return r
	})
}

// unopenedLayer stands for the layer of a file that the runtime never opens.
const unopenedLayer driver.Layer = -1

// unread returns a reading without any text.
func (s *setup) unread(c driver.Candidate, layer driver.Layer) *driver.Reading {
	r := driver.NewReading(s.runtime.program().model, c, layer, &files.File{Err: fs.ErrInvalid})
	r.Doc = skill.Parse("", s.Vocabulary)
	return r
}

// readIn returns the reading of which the member has a summary. Unless the view has the text, it reads the file again.
func (s *setup) readIn(view *files.View, m *member) *driver.Reading {
	c, layer := m.Summary.Candidate, m.Summary.Layer
	if c.Path == "" {
		r := s.unread(c, layer)
		r.Summary = *m.Summary
		return r
	}
	return s.read(view, fileOf(view, c, m.fetched), c, layer)
}

// fileOf returns the text of a candidate: the fetched one if there is one, else that of the view.
// Only the text of a command or a subagent stays in the view, because their checks are not kept.
func fileOf(view *files.View, c driver.Candidate, fetched *files.File) *files.File {
	switch {
	case fetched != nil:
		return fetched
	case c.Command || c.Subagent:
		return view.Read(c.Path)
	default:
		return view.Scratch(c.Path).Read(c.Path)
	}
}

// reading returns all that the runtime reads from the file. It may have to read the file again.
func (v *Verdict) reading() *driver.Reading { return v.draft.setup.readIn(v.view, v.draft.member) }

// BugMessage describes a crash, as a clause.
func BugMessage(cause any) message.Message {
	return message.New("skillsp has a bug, so a part of its check is missing here: %s", text.Excerpt(fmt.Sprint(cause)))
}

func markUnreadable(r *driver.Reading, view *files.View, err error) {
	note := driver.Note{Rule: rule.FileUnreadable, Impact: driver.Drops, Cause: message.New("skillsp cannot read this file: %s", err)}
	if errors.Is(err, files.ErrDangling) {
		note.Effect = driver.SkipEffect
		note.Cause = deadLinkCause(view, r.Path)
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
	if breaksSkill == nil || !v.isOpened() || !v.draft.member.summary.readable {
		return false
	}
	before := v.reading()
	file := &files.File{Text: text.Apply(before.Doc.Text, edits)}
	after := driver.NewReading(before.Runtime, before.Candidate, before.Layer, file)
	after.Doc = skill.Of(file, before.Doc.Vocabulary)
	v.Runtime.model.Read(after)
	return breaksSkill(before, after)
}
