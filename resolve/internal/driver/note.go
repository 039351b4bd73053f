package driver

import (
	"skillsp/internal/change"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema/rule"
)

// Note is something that a runtime does with a part of a file. Notes of several runtimes with the same
// Rule, Span and Cause become one finding: "{runtimes} will {Effect}: {Cause}. {Advice}".
type Note struct {
	Rule     *rule.Rule
	Path     string
	Span     text.Span
	Impact   Impact
	Evidence Evidence
	Effect   message.Message // "skip this skill"; without one, Cause opens the message
	Cause    message.Message // a clause that names no runtime
	Advice   message.Message // a sentence; it may be zero
	Related  []Place
	Fixes    []change.Set

	Mistake     string // if set, the notes of a file with this Rule and Mistake become one finding, though their causes differ
	Habit       string // the key that it is about, if a whole collection may use that key on purpose
	Shared      string // if set, a whole report joins the findings with this Rule and Shared, in whichever files they are
	AboutFolder string // the folder of the plugin or project that it is about, if Path is only one of its skills

	LostKeys []string // the fields that Effect says are lost because the frontmatter is misread

	Convention bool // only the open format or a guide objects to this name
	Pending    bool // the skill's neighbours may still change it or remove it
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

// Place is a part of a file that is related to a note.
type Place struct {
	Path  string
	Span  text.Span
	Label message.Message
}

// MaxSameKind is the largest number of notes or findings of one kind that are shown for a file. A search
// for them may stop once it has found more.
const MaxSameKind = 1000

// Capped returns at most MaxSameKind+1 of the things. That is enough to show that there are too many.
func Capped[T any](things []T) []T { return things[:min(len(things), MaxSameKind+1)] }

// Noun is the argument for the kind of file that a note is on. It reads "skill", and is
// replaced in a note on a command or a subagent.
var Noun = message.New("skill")

// ManualKey is the field that hides a skill from the model.
const ManualKey = "disable-model-invocation"

// ManualOnly is the reason why such a skill is hidden.
var ManualOnly = message.New("it is manual only: %s is true", ManualKey)

// SkipEffect is the effect of a note that keeps the skill from loading.
var SkipEffect = message.New("skip this %s", Noun)

// HideEffect is the effect of a note that keeps a skill off the model's list.
var HideEffect = message.New("hide this %s from the model", Noun)

// GarbleEffect is what a runtime does that reads any file as UTF-8.
var GarbleEffect = message.New("garble the text")

// Garbled returns the note on a file that is not UTF-8, for a runtime that still reads the file.
func Garbled(src string) (Note, bool) {
	p, ok := tree.NotUTF8(src)
	return Note{Rule: rule.FileEncoding, Span: p.Span, Impact: Alters, Effect: GarbleEffect, Cause: p.Cause, Advice: p.Advice}, ok
}
