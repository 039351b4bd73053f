// Package frontmatter has the parts from which a runtime builds its reader of one
// file. It reports how the fields that the runtime reads differ from what the
// author meant. It knows no runtime, and reads no other file.
package frontmatter

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

// Reader says how a runtime reads the fields from a file.
type Reader struct {
	Parse      func(src string, yaml YAML) (fields *tree.Node, ok bool)
	Dialect    tree.Dialect
	Unit       text.Unit // of a field's length
	StrictUTF8 bool
	Quirks     driver.Evidence // the evidence for what Parse does

	RefusesNull       bool // a strict field that is set to null makes the runtime skip the skill
	IgnoresFalsy      bool // an optional strict field that is 0 or false is ignored, and the skill still loads
	AllowsEmptyFields bool // a required field may be empty

	// Prefers may be nil. It reports whether a value counts, so that the field's later spellings do not.
	// If it is nil or true of none, the first spelling that is set counts.
	Prefers func(field *schema.Field, value *tree.Node) bool

	OwnFields []string // only Interpret checks the values of these fields

	Interpret func(*File) // says what the fields mean, after they are checked against the catalogue
}

// File is a reading in progress.
type File struct {
	*driver.Reading
	reader    *Reader
	catalogue schema.Fields // the fields that the runtime knows in this kind of file
	fatal     bool          // the misreading makes the runtime skip the skill

	Consequence message.Message // a second effect that the lost fields have: "give this subagent every tool"
}

// Read fills in a reading.
func (with *Reader) Read(into *driver.Reading) {
	r := &File{Reading: into, reader: with, catalogue: into.Catalogue().Fields}
	defects := defectsOf(r.File, r.Doc)
	r.Fields, r.Misreading = r.parse(r.Doc.Text, defects.meant)
	if r.Misreading.Rejected {
		r.reject()
	} else {
		r.checkFields()
		with.Interpret(r)
	}
	r.explain(defects)
	if !r.Doc.Front.Found {
		r.noteEncoding()
	}
}

// noteEncoding warns of a file that is not UTF-8, even where it needs no frontmatter.
func (r *File) noteEncoding() {
	note, garbled := driver.Garbled(r.Doc.Text)
	if !garbled {
		return
	}
	if i := slices.IndexFunc(r.Notes, func(n driver.Note) bool { return n.Rule == note.Rule }); i >= 0 {
		r.Notes[i].Impact = max(r.Notes[i].Impact, note.Impact)
	} else if r.Command {
		r.AddNote(note)
	}
}

// ReadArguments reads what a skill says about its arguments.
func (r *File) ReadArguments() {
	r.Arguments = r.Items("arguments", true)
	r.HasArgumentHint = r.Doc.Front.Root.Get(r.Key("argument-hint")) != nil
}

// Drop skips the skill because of a field.
func (r *File) Drop(key string, n driver.Note) {
	r.LowerStatus(driver.Skipped, n.Cause)
	r.fatal = r.fatal || r.Misreading.Affects(key)
	n.Impact, n.Effect = driver.Drops, driver.SkipEffect
	r.NoteOn(key, n)
}

// NoteOn adds a note on a field's value, unless the runtime misread the field:
// then the cause is in the syntax, and is reported there.
func (r *File) NoteOn(key string, n driver.Note) {
	if r.Misreading.Affects(key) {
		return
	}
	if n.Span.Empty() {
		n.Span = r.Doc.ValueSpan(key)
	}
	r.AddNote(n)
}

// NoteKey is NoteOn for the key itself, with a fix that removes the field.
func (r *File) NoteKey(key string, n driver.Note) {
	n.Span = r.KeySpan(key)
	n.Fixes = change.AppendNew(n.Fixes, r.Removal(key))
	r.NoteOn(key, n)
}

// ReplaceNote is NoteOn that replaces a less severe note on the same span.
func (r *File) ReplaceNote(key string, n driver.Note) {
	r.Notes = slices.DeleteFunc(r.Notes, func(old driver.Note) bool { return old.Rule == n.Rule && old.Span == n.Span })
	r.NoteOn(key, n)
}

// raw returns a catalogue field under the spelling that counts.
func (r *File) raw(name string) (key string, value *tree.Node) {
	field, _ := r.catalogue.Lookup(name)
	return r.rawOf(&field)
}

func (r *File) rawOf(field *schema.Field) (key string, value *tree.Node) {
	if r.reader.Prefers != nil {
		for _, alias := range field.Aliases {
			if r.prefers(field, alias) && !r.prefers(field, field.Name) {
				return alias, r.Fields.Get(alias)
			}
		}
	}
	if value := r.Fields.Get(field.Name); value != nil {
		return field.Name, value
	}
	for _, alias := range field.Aliases {
		if value := r.Fields.Get(alias); value != nil {
			return alias, value
		}
	}
	return field.Name, nil
}

func (r *File) prefers(field *schema.Field, key string) bool {
	value := r.Fields.Get(key)
	return value != nil && r.reader.Prefers(field, value)
}

// Key returns the spelling in which the file sets a catalogue field.
func (r *File) Key(name string) string {
	key, _ := r.raw(name)
	return key
}

// Kind returns the kind of a field's value; Null if it is not set.
func (r *File) Kind(name string) tree.Kind {
	if _, value := r.raw(name); value != nil {
		return value.KindIn(r.reader.Dialect)
	}
	return tree.Null
}

// Text returns a field's value if the runtime reads it as a string.
func (r *File) Text(name string) string {
	if _, value := r.raw(name); value != nil && value.KindIn(r.reader.Dialect) == tree.String {
		return value.Text
	}
	return ""
}

// Is reports whether a field is the given boolean.
func (r *File) Is(name string, want bool) bool {
	_, value := r.raw(name)
	return value.IsBool(want)
}
