package engine

import (
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// Status says how far a skill gets with a runtime.
type Status string

// The statuses of a verdict.
const (
	Listed   Status = "listed"   // the model sees it
	Hidden   Status = "hidden"   // known, but off the model's list
	Shadowed Status = "shadowed" // another file took its ID
	Skipped  Status = "skipped"  // not loaded
)

// Skill is a skill file with the verdicts of the runtimes that judge it.
type Skill struct {
	Path     string
	Dir      string // where its relative paths start
	Flat     bool   // a lone NAME.md, with no folder of its own
	File     *files.File
	Doc      *skill.Document
	Site     *Site
	Verdicts []*Verdict
	Pending  bool // its neighbours were not read, so shadowing and the budget may yet change the verdicts

	byPlace bool // nobody has named its judges
}

// Judges returns the names of the judging runtimes that have a trait. It
// leaves out those that never look in the skill's folder.
func (s *Skill) Judges(trait Trait) []string {
	var names []string
	for _, v := range s.Verdicts {
		if v.Runtime.Has(trait) && !v.foreign {
			names = append(names, v.Runtime.Name)
		}
	}
	return names
}

// Verdict is what one runtime does with one file. It does not change once it is made.
type Verdict struct {
	Runtime     *Runtime
	Path        string // "" for a built-in skill
	ID          string
	Source      message.Message // the folder or catalog in which it was found, for a reader
	Status      Status
	Reason      message.Message
	ShadowedBy  *Verdict
	SameAs      *Verdict // the path by which the runtime loads this very file, if links give it several
	Approval    bool     // a call by the model needs consent
	Description string   // as the runtime reads it

	draft      *Draft
	resolution *resolution // nil if the runtime never opens the file
	foreign    bool        // the file lies where only other runtimes look
}

// Impact is how much a note matters to the author.
type Impact int

// The impacts, from the least.
const (
	Remark Impact = iota // may be worth a look
	Advice               // cost, or something that the author may have chosen
	Alters               // the skill loads, but not as meant
	Drops                // the skill or its fields are lost
)

// Evidence is how a behaviour of a runtime is known.
type Evidence int

// The kinds of evidence.
const (
	Established Evidence = iota // seen in a run, or documented
	Inferred                    // only read in the source
)

// Note is something that a runtime does with a part of a file. Notes of
// several runtimes with the same Kind, Span and Cause become one finding:
// "{runtimes} will {Effect}: {Cause}. {Advice}".
type Note struct {
	Rule     *rule.Rule
	Path     string
	Span     text.Span
	Impact   Impact
	Evidence Evidence
	Effect   message.Message // "skip this skill"; without one, Cause opens the message
	Cause    message.Message // a clause that names no runtime
	Advice   message.Message // a sentence, or ""
	Related  []Place
	Fixes    []change.Set

	Mistake   string // if set, the notes of a file with this Kind and Mistake become one finding, though their causes differ
	SpeaksFor string // the folder of the plugin or project that it is about, if Path is only one of its skills

	Convention bool // only the open format or a guide objects to this name
	Pending    bool // the skill's neighbours may yet change it, or take it back
}

// MostAlike is the number of notes or findings of one kind that are shown for a
// file. A search for them may stop once it has found more.
const MostAlike = 1000

// Few returns as many of the things as it takes to show that there are more than MostAlike.
func Few[T any](things []T) []T { return things[:min(len(things), MostAlike+1)] }

// Place is a part of a file that has a bearing on a note.
type Place struct {
	Path  string
	Span  text.Span
	Label message.Message
}
