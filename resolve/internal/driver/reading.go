package driver

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema/skill"
)

// Reading is what one runtime reads from one file, before settings and other files affect the result. It is
// dropped with the text, and only its Summary stays.
type Reading struct {
	Summary
	File *files.File
	Doc  *skill.Document

	Fields     *tree.Node // as the runtime parses them; the spans mean nothing
	Misreading Misreading

	ApprovalKeys    []string // the keys that make a call need approval
	AllowedTools    []string // the permission rules that it grants
	WrittenPaths    []Item   // Paths, as they are written
	Arguments       []Item   // those that it declares, by position; one is zero if its name is never replaced
	HasArgumentHint bool     // it has a hint for its arguments
	ModelOnlyKey    string   // the key that leaves it without a slash command, if the model may still call it
	Notes           []Note
	Withheld        []Note // those that a merge or the settings complete and add to a draft, if they apply

	Readme   bool   // it was never meant to be loaded, so its text is not judged
	Preloads []Item // the skills that a subagent starts with
}

// NewReading returns a reading of a file that the runtime has yet to fill in.
func NewReading(runtime *Model, c Candidate, layer Layer, file *files.File) *Reading {
	return &Reading{Summary: Summary{Candidate: c, Runtime: runtime, Layer: layer, ID: c.Stem, Status: Listed, Details: new(Details)}, File: file}
}

// AddNote records what the runtime does with a part of the file.
func (r *Reading) AddNote(n Note) { r.Notes = append(r.Notes, n) }

// KeySpan returns where a key is written, or the top of the file.
func (r *Reading) KeySpan(key string) text.Span {
	if pair, ok := r.Doc.Front.Root.Pair(key); ok {
		return pair.Key.Span
	}
	return r.Doc.Anchor()
}

// Removal returns the fix that removes a field, if it can be removed.
func (r *Reading) Removal(key string) []change.Set {
	pair, ok := r.Doc.Front.Root.Pair(key)
	if !ok || r.Doc.Front.Root.Style != tree.Plain {
		return nil
	}
	return []change.Set{change.Guess(message.New("Remove %s", key), r.Path, r.Doc.Remove(pair))}
}

// Describe records the description, which is also what the model chooses by.
func (r *Reading) Describe(description string) {
	r.Description, r.ListedKey, r.ListedText = description, "description", description
}

// IDSpan returns the place for a note about the skill's ID.
func (r *Reading) IDSpan() text.Span {
	if r.Doc.Front.Root.Get("name").Str() == r.ID {
		return r.Doc.ValueSpan("name")
	}
	return r.Doc.Anchor()
}

// Item is one entry of a field that is a list, or a string of several.
type Item struct {
	Text string
	Span text.Span
}

// Misreading is how a runtime's fields differ from the author's.
type Misreading struct {
	Rejected      bool
	Lost, Changed []string
}

// Any reports whether anything is not read as meant.
func (h Misreading) Any() bool { return h.Rejected || len(h.Lost)+len(h.Changed) > 0 }

// Affects reports whether a field is lost or changed.
func (h Misreading) Affects(key string) bool {
	return slices.Contains(h.Lost, key) || slices.Contains(h.Changed, key)
}

// MaxNameLength is the open format's limit for a name, in characters.
const MaxNameLength = 64
