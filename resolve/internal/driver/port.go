package driver

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Porting is what a runtime does with each kind of a plugin's parts. The engine compares that of the runtime
// for which a plugin is written with that of another. The zero value takes only skills, one by one.
type Porting struct {
	// Layout is nil if the runtime has no plugins of skills. The user then copies each skill.
	Layout func(s *Setup, dir string) Layout
	// Kinds has the kinds that it loads. Skills need no entry, and neither does a kind that its Layout has Places for.
	Kinds map[PartKind]Support
	// Lacks has the reason for a kind that it does not load, if there is more to say than that.
	Lacks map[PartKind]message.Message
	// Amend may be nil. It applies the files next to a skill to the draft on that skill.
	Amend      func(*Draft)
	Expansions Expansions
	Package    Package
}

// Layout is where a runtime looks in a plugin's folder. If there is no manifest that it reads, it is where the
// runtime would look if there were a minimal one.
type Layout struct {
	Manifest string   // the file that describes the plugin to it, or ""
	Own      bool     // the plugin is written for this runtime
	Common   bool     // its manifest has a name that other tools use too, so any other own manifest says more
	Keys     []string // those of the manifest that it acts on, other than labels and the places of parts
	Refusal  *Exclusion
	Doubt    message.Message // why it is not known that it loads any part other than a skill; it may be zero

	Sources []*Source             // of skills, commands and subagents
	Places  map[PartKind][]Holder // of the other kinds; they need not exist
}

// Holder is a file or a folder that is a part, or a manifest that contains one.
type Holder struct {
	Path   string
	Inline *tree.Node // the part, if it is a value in the manifest
}

// Support is what a runtime does with the parts of one kind that it finds.
type Support struct {
	// Unmodelled says that the model's Read does not apply to such a Markdown file, so only Check judges it.
	Unmodelled    bool
	Fields        schema.Fields     // of an unmodelled part; nil if Check speaks of them and of the body
	Variables     []schema.Variable // those that it replaces, besides what Read knows; a * in a name stands for any key
	MoreVariables bool              // it may replace others too
	// Check may be nil. It is not called for the runtime that the plugin is written for.
	Check func(*PortedPart)
}

// Expansions finds what a runtime replaces in a body, other than its variables. The functions may be nil.
type Expansions struct {
	Commands func(src string, from int) []text.Span // the commands that it runs
	Numbered func(src string, from int) []text.Span // $1 and the like
	First    int                                    // the number of the first argument
}

// Package is what a new plugin needs for a runtime. It is zero if skillsp writes none.
type Package struct {
	Manifest, Marketplace string // paths with slashes; Marketplace is "" if it installs a folder directly
	// Install returns the command that installs the plugin in the folder of that name.
	Install func(name string) string
}

// Result is what becomes of a part in a runtime.
type Result string

// The results. Kept is said only where it is known; an unknown outcome counts as Changed.
const (
	Kept    Result = "kept"
	Changed Result = "changed"
	Lost    Result = "lost"
)

// PortedPart is one part of a plugin, with what one runtime does with it.
type PortedPart struct {
	Kind  PartKind
	Path  string
	Doc   *skill.Document // of a skill, a command or a subagent
	Value *tree.Node      // of a part in JSON; nil if it does not parse

	Result  Result
	Reasons []message.Message // clauses, in which "it" is the runtime
}

// Change records a difference, unless the part is lost.
func (p *PortedPart) Change(reason message.Message) {
	if p.Result != Lost && !slices.Contains(p.Reasons, reason) {
		p.Result, p.Reasons = Changed, append(p.Reasons, reason)
	}
}

// Lose records a reason why the runtime does not load the part. Differences no longer matter.
func (p *PortedPart) Lose(reason message.Message) {
	if p.Result != Lost {
		p.Result, p.Reasons = Lost, nil
	}
	if !slices.Contains(p.Reasons, reason) {
		p.Reasons = append(p.Reasons, reason)
	}
}
