package resolve

import (
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/engine"
)

type (
	// Runtime is a program that loads skills.
	Runtime = engine.Runtime
	// Executor is what runs the Python of a runtime's model.
	Executor = driver.Executor
	// Host is the machine on which the runtimes would run.
	Host = driver.Host
	// World is one view of the files on one host.
	World = engine.World
	// Site is a launch folder: a place from which the runtimes are started.
	Site = engine.Site

	// Judged is a skill file with the verdicts of the runtimes that judge it, but without its text.
	Judged = engine.Judged
	// Placement says how the runtimes get a skill.
	Placement = engine.Placement
	// Skill is a judged skill file with its text.
	Skill = engine.Skill
	// Verdict is what one runtime does with one file.
	Verdict = engine.Verdict
	// Status says how far a skill gets with a runtime.
	Status = driver.Status
	// Step is one stage on a skill's way to the model, with its outcome.
	Step = driver.Step
	// Supplier is the plugin that brings a skill.
	Supplier = engine.Supplier
	// Survey is what one runtime does with a set of files, all at once.
	Survey = engine.Survey

	// Note is something that a runtime does with a part of a file.
	Note = driver.Note
	// Place is a part of a file that is related to a note.
	Place = driver.Place

	// Listing is the summary of all listed skills, as a runtime sends it to the model.
	Listing = engine.Listing
	// Entry is one skill's part of a listing.
	Entry = engine.Entry
	// Budget is how much of a listing a runtime allows, and how much the skills ask for.
	Budget = driver.Budget

	// Unit is what a budget counts.
	Unit = driver.Unit

	// Prompt is a file other than a skill or settings that may name skills.
	Prompt = engine.Prompt
	// Plugin is a plugin as it is among the author's files.
	Plugin = engine.Plugin
	// Part is a file other than a skill or settings that a runtime loads.
	Part = engine.Part
	// PartKind is what a part is to a runtime.
	PartKind = driver.PartKind
	// Callables finds what one file can call in one runtime, if the plugins of its repository are installed.
	Callables = engine.Callables
	// Callable is a skill, a command or a subagent, under an ID by which a text can call it.
	Callable = engine.Callable
	// Namespace is a plugin among the author's files, as the owner of the IDs that start with its prefix.
	Namespace = driver.Namespace
	// Port is a plugin, as the runtime for which it is written sees it.
	Port = engine.Port
	// PortedPart is one part of a plugin, with what one runtime does with it.
	PortedPart = driver.PortedPart
	// Result is what becomes of a part in a runtime.
	Result = driver.Result
	// Copy is a file or a folder that a user copies or links.
	Copy = engine.Copy
	// Arrival is what a runtime that reads a folder finds there after some copies.
	Arrival = engine.Arrival
	// Loading is all that any runtime may load from a project, a plugin or a skill.
	Loading = engine.Loading
	// Location is a file or a folder from which a runtime loads something.
	Location = engine.Location
)

// The kinds of part.
const (
	Manifest    = driver.Manifest
	Marketplace = driver.Marketplace
	Hooks       = driver.Hooks
	Subagent    = driver.Subagent
	Command     = driver.Command
	SkillPart   = driver.Skill
)

// The results of a port.
const (
	Kept    = driver.Kept
	Changed = driver.Changed // or not known
	Lost    = driver.Lost
)

// KindName names all parts of a kind, as in "it takes no hooks".
func KindName(kind PartKind) message.Message { return engine.KindName(kind) }

// ManualKey is the field that hides a skill from the model.
const ManualKey = driver.ManualKey

// ListedStep is the name of the step that says whether the model sees a skill.
const ListedStep = driver.ListedStep

// The units of a budget.
const (
	Tokens = driver.Tokens
	Skills = driver.Skills
)

// The statuses of a verdict.
const (
	Listed   = driver.Listed   // the model sees it
	Hidden   = driver.Hidden   // known, but off the model's list
	Shadowed = driver.Shadowed // another file took its ID
	Skipped  = driver.Skipped  // not loaded
)

// The impacts, from the least.
const (
	Remark = driver.Remark // may be worth a look
	Advice = driver.Advice // cost, or something that the author may have chosen
	Alters = driver.Alters // the skill loads, but not as meant
	Drops  = driver.Drops  // the skill or its fields are lost
)

// The kinds of evidence.
const (
	Established = driver.Established // seen in a run, or documented
	Inferred    = driver.Inferred    // only read in the source
)

// MaxSameKind is the largest number of notes or findings of one kind that are shown for a file. A search
// for them may stop once it has found more.
const MaxSameKind = driver.MaxSameKind

// Capped returns at most MaxSameKind+1 of the things. That is enough to show that there are too many.
func Capped[T any](things []T) []T { return driver.Capped(things) }

// Garbled returns the note on a file that is not UTF-8, for a runtime that still reads the file.
func Garbled(src string) (Note, bool) { return driver.Garbled(src) }

// BugMessage describes a crash, as a clause.
func BugMessage(cause any) message.Message { return engine.BugMessage(cause) }

// NameProblem says, as a clause, why some runtime would object to a name. It is zero if none would.
func NameProblem(name string) message.Message { return frontmatter.PortabilityProblem(name) }

// NearestName returns the nearest name to which no runtime would object, or "" if none is near.
func NearestName(name string) string { return frontmatter.Slug(name) }

// SimilarIDs returns the IDs that the author may have meant by an unknown one: the same ID in another letter
// case, the ID of a skill with that name or folder, or an ID that differs by a typo.
func SimilarIDs(unknown string, verdicts []*Verdict) []string {
	return engine.SimilarIDs(unknown, verdicts)
}

// UndefinedWinnerEffect is the effect on two skills with the same ID if the runtime has no rule for which one wins.
var UndefinedWinnerEffect = engine.UndefinedWinnerEffect
