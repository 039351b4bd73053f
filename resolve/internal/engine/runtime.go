// Package engine finds the skills in a runtime's sources, settles which copy
// wins, and keeps the listing up to date. It knows no runtime: each brings a
// Model, and fills in a Setup.
package engine

import (
	"slices"
	"strings"

	"skillsp/internal/message"
	"skillsp/schema"
)

// Runtime is a program that loads skills.
type Runtime struct {
	Name  string // as in --runtime
	Title string // as its makers write it

	model     Model
	subagents *Runtime // its twin, whose skills are its subagents; nil if it has none
	twinOf    *Runtime
}

// Model is all that is particular to one runtime, before it is started anywhere.
type Model struct {
	Actor  message.Message // the subject of "… will skip this skill", if not its title
	Traits []Trait
	Names  []string // in lower case; a README that holds one of them offers its skills to this runtime

	Folder        string   // its own folder in a project
	Markers       []string // what else in a project shows that it is in use
	Reads         []string // the project folders that it scans; a skill from elsewhere counts as installed in the first
	SettingsFiles []string // its settings in a project, the longer paths first
	Shape         *Shape
	Loads         Loads
	Prompting     Prompting
	Parts         []PartReader
	CommandsApart bool              // its commands are no skills: they have their own fields in any layout, and no setting names them
	Suits         func(*Skill) bool // whether it judges a skill that lies in no runtime's folder; may be nil

	Fields    schema.Fields     // those of a skill; each of the Parts has its own
	Variables []schema.Variable // those that it replaces in a skill

	Read  func(*Reading) // takes one file's fields
	SetUp func(*Setup)   // finds its sources and settings, and says how it merges and lists

	Spoils func(before, after *Reading) bool // whether a fix that leads from one to the other is withheld; may be nil
	Older  *Older                            // if it is an older version of another runtime

	Subagents *Model // their Shape and Read, if it has any; Setup.Subagents sets them up
}

// NewRuntime returns the runtime that a model describes.
func NewRuntime(name, title string, m Model) *Runtime {
	m.Prompting.folders = m.Loads.promptFolders()
	r := &Runtime{Name: name, Title: title, model: m}
	if m.Subagents != nil {
		r.subagents = &Runtime{Name: name, Title: title, model: *m.Subagents, twinOf: r}
	}
	return r
}

// Runtimes is the runtimes of a world, in the order in which reports show them.
type Runtimes []*Runtime

// Trait is a property of some runtimes that a rule depends on.
type Trait int

// The traits.
const (
	AnyRuntime      Trait = iota // every runtime has it
	FollowsTags                  // <reference>, <use_script> and the helper calls mean something
	HasParameters                // config/schema.yaml and config/config.yaml are read
	ReadsCatalogs                // it downloads the skills that an index.json lists
	UnpacksAtRoot                // SKILL.md belongs at the root of an archive, not in a folder
	IsConvention                 // it is a format, not a program
	InstallsNoLinks              // its copy of a plugin has no symbolic links
	TakesNameRaw                 // quotes around a name become part of the ID
	SendsWholeFile               // the model gets a chosen skill with its frontmatter
)

// Has reports whether the runtime has a trait.
func (r *Runtime) Has(trait Trait) bool {
	return trait == AnyRuntime || slices.Contains(r.model.Traits, trait)
}

// Scans reports whether the runtime looks for skills in folders of its own.
func (r *Runtime) Scans() bool { return len(r.model.Reads) > 0 }

// Source returns the folder of a project in which a skill is this runtime's own.
func (r *Runtime) Source() string {
	for _, dir := range r.model.Reads {
		if strings.HasPrefix(dir, r.model.Folder+"/") {
			return dir
		}
	}
	return "skills"
}

// Actor names the runtime as the subject of a sentence.
func (r *Runtime) Actor() message.Message {
	if !r.model.Actor.IsZero() {
		return r.model.Actor
	}
	return message.TODO(r.Title)
}
