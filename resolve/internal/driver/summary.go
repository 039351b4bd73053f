package driver

import (
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema"
)

// Summary is the part of a Reading that is kept after the text is dropped. It has all that merges, settings
// and listings usually need. There is one for each skill of a collection, so it has to stay small.
type Summary struct {
	Candidate
	Runtime *Model

	ID, Name, Description string
	ListedKey, ListedText string // the field that the model chooses by
	Status                Status
	Layer                 Layer
	Approval              bool
	Manual                bool // the model may not call it

	// The engine fills these in.
	Parsed bool      // the file could be read, and the runtime has not rejected its frontmatter
	Size   int       // of the file, in bytes
	IDAt   text.Span // the place for a note about the ID

	*Details
}

// Details is the part of a Summary that most skills leave empty. Those share one, so only Model.Read may change it.
type Details struct {
	Reason        message.Message
	Paths         []string // the globs that a touched file must match before it is listed
	Tools         string   // a subagent's, as they are written in the listing
	BuiltInLength int      // the length of a built-in skill's text
	Own           any      // what only this runtime's setup needs; it must not refer to a part of the text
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

// LowerStatus lowers the status, and keeps the first reason for the lowest one.
func (s *Summary) LowerStatus(status Status, reason message.Message) {
	if s.Status != Skipped && s.Status != status {
		s.Status, s.Reason = status, reason
	}
}

// Catalogue returns the fields and variables that the runtime knows in the file.
// A command has the same ones as a skill if it is a SKILL.md, or if the runtime states none for commands.
func (s *Summary) Catalogue() schema.Catalogue {
	var kind PartKind
	switch {
	case s.Subagent:
		kind = Subagent
	case s.Command && (s.Flat || s.Runtime.SeparateCommands):
		kind = Command
	}
	for i := range s.Runtime.Parts {
		if reader := &s.Runtime.Parts[i]; reader.Kind == kind && reader.Fields != nil {
			return schema.Catalogue{Fields: reader.Fields, Variables: reader.Variables}
		}
	}
	return schema.Catalogue{Fields: s.Runtime.Fields, Variables: s.Runtime.Variables}
}
