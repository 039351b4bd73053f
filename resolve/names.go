package resolve

import (
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver/frontmatter"
	"skillsp/resolve/internal/engine"
)

type (
	// Runtime is a program that loads skills.
	Runtime = engine.Runtime
	// Trait is a property of some runtimes that a rule depends on.
	Trait = engine.Trait
	// Host is the machine on which the runtimes would run.
	Host = engine.Host
	// World is one view of the files on one host.
	World = engine.World
	// Site is a launch folder: a place from which the runtimes are started.
	Site = engine.Site

	// Skill is a skill file with the verdicts of the runtimes that judge it.
	Skill = engine.Skill
	// Verdict is what one runtime does with one file.
	Verdict = engine.Verdict
	// Status says how far a skill gets with a runtime.
	Status = engine.Status
	// Step is one stage on a skill's way to the model, with its outcome in words.
	Step = engine.StepText
	// Survey is what one runtime does with a set of files, all at once.
	Survey = engine.Survey

	// Note is something that a runtime does with a part of a file.
	Note = engine.Note
	// Impact is how much a note matters to the author.
	Impact = engine.Impact
	// Evidence is how a behaviour of a runtime is known.
	Evidence = engine.Evidence
	// Place is a part of a file that has a bearing on a note.
	Place = engine.Place

	// Listing is the summary of all listed skills, as a runtime sends it to the model.
	Listing = engine.Listing
	// Entry is one skill's part of a listing.
	Entry = engine.Entry
	// Budget is how much of a listing a runtime allows, and how much the skills ask for.
	Budget = engine.Budget

	// Mention is an exact skill ID in a settings file.
	Mention = engine.Mention
	// Prompt is a file other than a skill or settings that may name skills.
	Prompt = engine.Prompt
	// Plugin is a plugin as it lies among the author's files.
	Plugin = engine.Plugin
	// Part is a file other than a skill or settings that a runtime loads.
	Part = engine.Part
	// PartKind is what a part is to a runtime.
	PartKind = engine.PartKind
	// Loading is all that any runtime may load from a project, a plugin or a skill.
	Loading = engine.Loading
	// Location is a file or a folder from which a runtime loads something.
	Location = engine.Location
)

// The kinds of part.
const (
	Manifest    = engine.Manifest
	Marketplace = engine.Marketplace
	Hooks       = engine.Hooks
	Subagent    = engine.Subagent
	Command     = engine.Command
)

// The traits.
const (
	AnyRuntime      = engine.AnyRuntime      // every runtime has it
	FollowsTags     = engine.FollowsTags     // <reference>, <use_script> and the helper calls mean something
	TakesNameRaw    = engine.TakesNameRaw    // quotes around a name become part of the ID
	HasParameters   = engine.HasParameters   // config/schema.yaml and config/config.yaml are read
	InstallsNoLinks = engine.InstallsNoLinks // its copy of a plugin has no symbolic links
	ReadsCatalogs   = engine.ReadsCatalogs   // it downloads the skills that an index.json lists
	UnpacksAtRoot   = engine.UnpacksAtRoot   // SKILL.md belongs at the root of an archive, not in a folder
	IsConvention    = engine.IsConvention    // it is a format, not a program
)

// The statuses of a verdict.
const (
	Listed   = engine.Listed   // the model sees it
	Hidden   = engine.Hidden   // known, but off the model's list
	Shadowed = engine.Shadowed // another file took its ID
	Skipped  = engine.Skipped  // not loaded
)

// The impacts, from the least.
const (
	Remark = engine.Remark // may be worth a look
	Advice = engine.Advice // cost, or something that the author may have chosen
	Alters = engine.Alters // the skill loads, but not as meant
	Drops  = engine.Drops  // the skill or its fields are lost
)

// The kinds of evidence.
const (
	Established = engine.Established // seen in a run, or documented
	Inferred    = engine.Inferred    // only read in the source
)

// MostAlike is the number of notes or findings of one kind that are shown for a
// file. A search for them may stop once it has found more.
const MostAlike = engine.MostAlike

// Few returns as many of the things as it takes to show that there are more than MostAlike.
func Few[T any](things []T) []T { return engine.Few(things) }

// Garbled returns the note on a file that is not UTF-8, for a runtime that reads on.
func Garbled(src string) (Note, bool) { return engine.Garbled(src) }

// Fault words a crash, as a clause.
func Fault(cause any) message.Message { return engine.Fault(cause) }

// NameFault says, as a clause, why some runtime would object to a name, or "".
func NameFault(name string) message.Message { return frontmatter.PortabilityFault(name) }

// NearIDs returns the IDs for which an unknown one may stand: in another letter
// case, of a skill with that name or folder, or one slip away.
func NearIDs(unknown string, verdicts []*Verdict) []string { return engine.NearIDs(unknown, verdicts) }
