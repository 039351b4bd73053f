package driver

import (
	"slices"

	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Reading is what one runtime reads from one file, before settings and other files affect the result. It is
// kept for as long as the file is unchanged.
type Reading struct {
	Candidate
	Runtime *Model
	Layer   Layer
	File    *files.File
	Doc     *skill.Document

	Fields     *tree.Node // as the runtime parses them; the spans mean nothing
	Misreading Misreading

	ID, Name, Description string
	SummaryKey, Summary   string // the field that the model chooses by
	Status                Status
	Reason                message.Message
	Approval              bool
	ApprovalKeys          []string // the keys that make a call need approval
	AllowedTools          []string // the permission rules that it grants
	Paths                 []string // the globs that a touched file must match before it is listed
	WrittenPaths          []Item   // the same, as written
	Arguments             []Item   // those that it declares by name
	HasArgumentHint       bool     // it has a hint for its arguments
	Manual                bool     // the model may not call it
	BuiltInLength         int      // the length of a built-in skill's text
	Notes                 []Note

	Readme   bool   // it was never meant to be loaded, so its text is not judged
	Tools    string // a subagent's, as they are written in the listing
	Preloads []Item // the skills that a subagent starts with

	SortKey memo.Last[string, string] // caches the key by which a lister sorts the skill's ID
}

// Status says how far a skill gets with a runtime.
type Status string

// The statuses of a verdict.
const (
	Listed   Status = "listed"   // the model sees it
	Hidden   Status = "hidden"   // known, but off the model's list
	Shadowed Status = "shadowed" // another file took its ID
	Skipped  Status = "skipped"  // not loaded
)

// AddNote records what the runtime does with a part of the file.
func (r *Reading) AddNote(n Note) { r.Notes = append(r.Notes, n) }

// LowerStatus lowers the status, and keeps the first reason for the lowest one.
func (r *Reading) LowerStatus(status Status, reason message.Message) {
	if r.Status != Skipped && r.Status != status {
		r.Status, r.Reason = status, reason
	}
}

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
	r.Description, r.SummaryKey, r.Summary = description, "description", description
}

// IDSpan returns the place for a note about the skill's ID.
func (r *Reading) IDSpan() text.Span {
	switch {
	case r.Doc == nil:
		return text.Span{}
	case r.Doc.Front.Root.Get("name").Str() == r.ID:
		return r.Doc.ValueSpan("name")
	default:
		return r.Doc.Anchor()
	}
}

// Catalogue returns the fields and variables that the runtime knows in the file.
// A command has the same ones as a skill if it is a SKILL.md, or if the runtime states none for commands.
func (r *Reading) Catalogue() schema.Catalogue {
	var kind PartKind
	switch {
	case r.Subagent:
		kind = Subagent
	case r.Command && (r.Flat || r.Runtime.SeparateCommands):
		kind = Command
	}
	for i := range r.Runtime.Parts {
		if reader := &r.Runtime.Parts[i]; reader.Kind == kind && reader.Fields != nil {
			return schema.Catalogue{Fields: reader.Fields, Variables: reader.Variables}
		}
	}
	return schema.Catalogue{Fields: r.Runtime.Fields, Variables: r.Runtime.Variables}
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
