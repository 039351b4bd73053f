package engine

import (
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/skill"
)

// BrokenBy reports whether edits to the frontmatter, though they keep its
// YAML sound, would cost the skill or its ID in this runtime.
func (v *Verdict) BrokenBy(edits []text.Edit) bool {
	spoils := v.Runtime.model.BreaksSkill
	if spoils == nil || v.resolution == nil || v.draft.Reading.Doc == nil {
		return false
	}
	before := v.draft.Reading
	file := &files.File{Text: text.Apply(before.Doc.Text, edits)}
	after := &driver.Reading{Candidate: before.Candidate, Runtime: before.Runtime, Layer: before.Layer, File: file, Doc: skill.Of(file, before.Doc.Vocabulary), ID: before.Stem, Status: driver.Listed}
	v.Runtime.model.Read(after)
	return spoils(before, after)
}
