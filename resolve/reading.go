package resolve

import (
	"errors"
	"fmt"
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/skill"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
)

// reading is what one runtime makes of one file alone, before settings and
// other files have their say. It is kept for as long as the file is unchanged.
type reading struct {
	candidate
	runtime *Runtime
	layer   layer
	doc     *skill.Document

	fields *tree.Node // as the runtime parses them; the spans mean nothing
	harm   harm
	fatal  bool // the harm costs the whole skill

	id, name, description string
	summaryKey, summary   string // the field that the model chooses by
	status                Status
	reason                string
	approval              bool
	sensitive             []string // the keys that ask for approval
	gates                 []string // the globs that it waits for
	globs                 []item   // the same, as written
	unseen                int      // the length of a built-in skill's text
	notes                 []Note

	buffered bool // the file is being edited
	sortKey  memo.Last[string, string]
	entry    memo.Last[entryKey, Entry]
	width    memo.Last[string, int] // of the entry
}

type readingKey struct {
	runtime *Runtime
	candidate
	layer layer
}

func (s *setup) read(c candidate, layer layer) *reading {
	file := c.fetched
	if file == nil {
		file = s.View.Read(c.path)
	}
	return memo.Of(&file.Derived, readingKey{s.runtime, c, layer}, func() (r *reading) {
		r = &reading{candidate: c, runtime: s.runtime, layer: layer, id: c.stem, status: Listed}
		// Each skill's verdict rests on the readings of all its neighbours.
		defer func() {
			if cause := recover(); cause != nil {
				note := Note{Kind: "check-failed", Impact: Alters, Cause: Fault(cause)}
				r = &reading{candidate: c, runtime: s.runtime, layer: layer, id: c.stem, status: Skipped, reason: note.Cause, notes: []Note{note}}
			}
			r.buffered = file.Buffer
		}()
		if file.Err != nil {
			r.unreadable(file.Err)
			return r
		}
		r.doc = skill.Of(file)
		defects := defectsOf(file)
		r.fields, r.harm = r.parse(r.doc.Text, defects.meant)
		if r.harm.rejected {
			r.reject()
		} else {
			r.checkFields()
			r.runtime.read(r)
		}
		r.explain(defects)
		return r
	})
}

// Fault words a crash, as a clause.
func Fault(cause any) string {
	return "skillsp has a fault, so a part of its check is missing here: " + text.Excerpt(fmt.Sprint(cause))
}

func (r *reading) unreadable(err error) {
	note := Note{Kind: "file-unreadable", Impact: Drops, Cause: "skillsp cannot read this file: " + err.Error()}
	if errors.Is(err, files.ErrDangling) {
		note.Effect, note.Cause, note.Advice = skipEffect, err.Error(), "Point it at the skill, or remove it."
	}
	r.status, r.reason, r.notes = Skipped, note.Cause, []Note{note}
}

const skipEffect = "skip this skill"

func (r *reading) note(n Note) { r.notes = append(r.notes, n) }

// set lowers the status, and keeps the first reason for the lowest one.
func (r *reading) set(status Status, reason string) {
	if r.status != Skipped && r.status != status {
		r.status, r.reason = status, reason
	}
}

// drop skips the skill because of a field.
func (r *reading) drop(key string, n Note) {
	r.set(Skipped, n.Cause)
	r.fatal = r.fatal || r.harm.hit(key)
	n.Impact, n.Effect = Drops, skipEffect
	r.noteOn(key, n)
}

// noteOn adds a note on a field's value, unless the runtime misread the field:
// then the cause lies in the syntax, and is reported there.
func (r *reading) noteOn(key string, n Note) {
	if r.harm.hit(key) {
		return
	}
	if n.Span.Empty() {
		n.Span = r.doc.ValueSpan(key)
	}
	r.note(n)
}

// noteKey is noteOn for the key itself, with a fix that removes the field.
func (r *reading) noteKey(key string, n Note) {
	n.Span, n.Fixes = r.keySpan(key), append(n.Fixes, r.removal(key)...)
	r.noteOn(key, n)
}

// replaceNote is noteOn in place of a milder note on the same place.
func (r *reading) replaceNote(key string, n Note) {
	r.notes = slices.DeleteFunc(r.notes, func(old Note) bool { return old.Kind == n.Kind && old.Span == n.Span })
	r.noteOn(key, n)
}

func (r *reading) keySpan(key string) text.Span {
	if pair, ok := r.doc.Front.Root.Pair(key); ok {
		return pair.Key.Span
	}
	return r.doc.Anchor()
}

func (r *reading) removal(key string) []change.Set {
	pair, ok := r.doc.Front.Root.Pair(key)
	if !ok || r.doc.Front.Root.Style != tree.Plain {
		return nil
	}
	return []change.Set{change.Guess("Remove "+key, r.path, r.doc.Remove(pair))}
}

// raw returns a catalogue field under the first of its spellings that is set.
func (r *reading) raw(name string) (key string, value *tree.Node) {
	field, _ := schema.Lookup(r.runtime.Name, name)
	return r.rawOf(&field)
}

func (r *reading) rawOf(field *schema.Field) (key string, value *tree.Node) {
	if value = r.fields.Get(field.Name); value != nil || len(field.Aliases) == 0 {
		return field.Name, value
	}
	for _, alias := range field.Aliases {
		if value = r.fields.Get(alias); value != nil {
			return alias, value
		}
	}
	return field.Name, nil
}

// key returns the spelling in which the file sets a catalogue field.
func (r *reading) key(name string) string {
	key, _ := r.raw(name)
	return key
}

// kind returns the kind of a field's value; Null if it is not set.
func (r *reading) kind(name string) tree.Kind {
	if _, value := r.raw(name); value != nil {
		return value.KindIn(r.runtime.dialect)
	}
	return tree.Null
}

// text returns a field's value if the runtime reads it as a string.
func (r *reading) text(name string) string {
	if _, value := r.raw(name); value != nil && value.KindIn(r.runtime.dialect) == tree.String {
		return value.Text
	}
	return ""
}

// is reports whether a field is the given boolean.
func (r *reading) is(name string, want bool) bool {
	_, value := r.raw(name)
	return value.IsBool(want)
}

// describe records the description, which is also what the model chooses by.
func (r *reading) describe(description string) {
	r.description, r.summaryKey, r.summary = description, "description", description
}

// idSpan returns where a note about the skill's ID stands.
func (r *reading) idSpan() text.Span {
	switch {
	case r.doc == nil:
		return text.Span{}
	case r.doc.Front.Root.Get("name").Str() == r.id:
		return r.doc.ValueSpan("name")
	default:
		return r.doc.Anchor()
	}
}
