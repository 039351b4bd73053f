// Package resolve models the runtimes: where each looks for skills, how it
// reads them, which copy wins and what it tells the model. It says what
// happens and how much that matters; it knows no severities, and no editor.
package resolve

import (
	"fmt"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// Runtime is a program that loads skills. All that is particular to one lies
// in the files named after it.
type Runtime struct {
	Name  string // as in --runtime
	Title string // as its makers write it

	actor  string // the subject of "… will skip this skill", if not Title
	traits []Trait

	// Where it looks.
	folder        string   // its own folder in a project
	markers       []string // what else in a project shows that it is in use
	reads         []string // the project folders that it scans; a skill from elsewhere counts as installed in the first
	settingsFiles []string // its settings in a project, the longer paths first
	shape         *shape
	setUp         func(*setup) // finds its sources and settings

	// How it reads one file.
	parse      func(src string, yaml yamlParser) (fields *tree.Node, ok bool)
	dialect    tree.Dialect
	unit       text.Unit // of a field's length
	strictUTF8 bool
	quirks     Evidence // how parse is known
	read       func(*reading)
	body       *rewriting // what it does to the body on load; nil for nothing

	// What it makes of all of them.
	merge    func([]*Verdict) // who shadows whom, given rising rank
	entry    func(*Verdict) Entry
	list     func(*setup, []*Verdict) Listing
	budgeted bool // an entry may be shorter in the listing than alone
}

// Trait is a property of some runtimes that a rule depends on.
type Trait int

// The traits.
const (
	AnyRuntime    Trait = iota // every runtime has it
	FollowsTags                // <reference>, <use_script> and the helper calls mean something
	HasParameters              // config/schema.yaml and config/config.yaml are read
	ReadsCatalogs              // it downloads the skills that an index.json lists
	UnpacksAtRoot              // SKILL.md belongs at the root of an archive, not in a folder

	refusesNull       // a strict field that is set to nothing costs the skill
	scansUnsorted     // of two namesakes in one source, either may win
	allowsEmptyFields // a required field may be empty
)

// Has reports whether the runtime has a trait.
func (r *Runtime) Has(trait Trait) bool {
	return trait == AnyRuntime || slices.Contains(r.traits, trait)
}

// Scans reports whether the runtime looks for skills in folders of its own.
func (r *Runtime) Scans() bool { return len(r.reads) > 0 }

// Source returns the folder of a project in which a skill is this runtime's own.
func (r *Runtime) Source() string {
	for _, dir := range r.reads {
		if strings.HasPrefix(dir, r.folder+"/") {
			return dir
		}
	}
	return "skills"
}

// Actor names the runtime as the subject of a sentence.
func (r *Runtime) Actor() string {
	if r.actor != "" {
		return r.actor
	}
	return r.Title
}

// Runtimes returns every runtime, in the order in which reports show them.
func Runtimes() []*Runtime { return slices.Clone(runtimes) }

var runtimes = []*Runtime{nexent, openCode, sidCode, claudeCode, codex, geminiCLI, copilot, spec}

// Names returns the words that Named takes.
func Names() []string {
	var names []string
	for _, r := range runtimes {
		names = append(names, r.Name)
	}
	return append(names, "all")
}

// Named returns the runtimes with the given names, where "all" names every one.
func Named(names []string) ([]*Runtime, error) {
	known := Names()
	for _, name := range names {
		if slices.Contains(known, name) {
			continue
		}
		if near := text.Nearest(name, known); near != "" {
			return nil, fmt.Errorf("there is no runtime %q: did you mean %s?", name, near)
		}
		return nil, fmt.Errorf("there is no runtime %q: choose from %s", name, strings.Join(known, ", "))
	}
	return slices.DeleteFunc(Runtimes(), func(r *Runtime) bool {
		return !slices.Contains(names, r.Name) && !slices.Contains(names, "all")
	}), nil
}
