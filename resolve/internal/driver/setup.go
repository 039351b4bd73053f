package driver

import (
	"slices"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Setup is what a runtime knows at a site before it reads any skill. It is kept when Markdown files are
// edited. So use its View only for file names and for files that are not Markdown; the current text of a
// skill is in its Reading.
type Setup struct {
	Machine
	Model *Model
	// Scan returns the files that the engine finds in a source, in the order of their paths.
	Scan func(*Source) []Candidate

	Sources  []*Source // by rising rank
	BuiltIns []*Member
	Stores   []*Store
	Derived  memo.Cache // what a runtime works out later from anything but the text of Markdown

	Borrowed      string // another runtime's folder at home that this one reads, if the name may not show whose it is
	SettingsPaths []string
	Catalogs      []string // the URLs that the settings name
	Mentions      []Mention
	Notes         []Note // on the settings

	// AddLateBuiltIns may be nil. It adds the built-in skills that are expensive to find. The engine calls it
	// before each use of BuiltIns, so it must act only once.
	AddLateBuiltIns func()

	// What a runtime's setup may fill in, in the order in which it is called.
	// Only Lister is required.
	Claims        func(path string) bool    // whether a manifest assigns a file outside its folders to this runtime
	Adopt         func(path string) *Source // a source outside the setup that would contain a file
	Identify      func(*Member)             // gives a skill an ID or an alias that its file alone does not determine
	Merge         func([]*Draft)            // decides which drafts of a group shadow which; they come by rising rank
	Capacity      *Capacity
	ApplySettings func(*Draft) // applies the settings to a skill that loads
	Lister        Lister
	BodyNotes     func(*Draft, *Reading) []Note // they may depend on the source, but not on other skills
	Steps         func(*Draft, *Reading) []Step // further steps for an explanation

	// Plugins returns, for each plugin that contains a file, all its sources, ranked. They are the same each time.
	Plugins func(path string) [][]*Source
	// OfferedFrom returns the folder of the marketplace that lists the plugin which contains a file, or "".
	OfferedFrom func(path string) string
	// InstallAdvice says how to install the plugin of a source that is not among Sources. It returns zero if the
	// runtime runs the plugin from that folder all the same.
	InstallAdvice func(*Source) message.Message
	// Naming is nil unless a text calls a plugin's parts by its prefix. The model must then have Subagents.
	Naming *Naming
	// Subagents fills in the setup of the runtime's subagents, if its model has any.
	Subagents func(*Setup)
	// SkillNotes are a subagent's notes on the skills that it names.
	SkillNotes func(d *Draft, preloads []Item, skills SkillFinder) []Note
	// DefinedValues returns the values that the user's files add to the field whose Defined is in the runtime's own
	// folder. Without it, only that one folder is read. The machine has the current text of every file.
	DefinedValues func(now Machine) []string
	// ValueNotes are the notes that depend on the DefinedValues.
	ValueNotes func(d *Draft, now Machine) []Note

	ScansUnsorted bool // of two skills with the same ID in one source, either may win
	Unranked      bool // the same is true of two in different sources

	VersionsInUse VersionsInUse // filled in by an older version
}

// Capacity is the number of skills after which a runtime loads no more.
type Capacity struct {
	Max    int
	Counts func(*Draft) bool
	Skip   func(*Draft)
}

// NextRank returns the rank for the next source. It leaves a free rank above each source, for a skill that
// is not installed.
func (s *Setup) NextRank() int {
	if len(s.Sources) == 0 {
		return 0
	}
	return s.Sources[len(s.Sources)-1].Rank + 2
}

// AddSource appends a source that outranks those before it. A folder that is left
// out adds nothing, and one that is named twice keeps its higher rank.
func (s *Setup) AddSource(layer Layer, dir string, rel ...string) *Source {
	src := &Source{Dir: s.Host.ActualCase(s.View, Under(dir, rel...)), Layer: layer, Rank: s.NextRank(), Shape: s.Model.Shape}
	if dir != "" {
		s.Sources = append(slices.DeleteFunc(s.Sources, func(old *Source) bool { return old.Dir == src.Dir }), src)
	}
	return src
}

// AddBuiltIn adds a skill that ships inside the runtime and ranks below every
// file. Of its text only the length is kept.
func (s *Setup) AddBuiltIn(id string, length int) *Member {
	m := &Member{
		Source:  &Source{Layer: BuiltInLayer, Rank: builtInRank},
		Summary: &Summary{Runtime: s.Model, ID: id, Name: id, Status: Listed, ListedText: "…", Details: &Details{BuiltInLength: length}},
	}
	s.BuiltIns = append(s.BuiltIns, m)
	return m
}

// ExcludeIf returns an exclusion if a variable of the environment is on.
func (s *Setup) ExcludeIf(variable string, verb message.Message) *Exclusion {
	if !s.EnvSet(variable) {
		return nil
	}
	return &Exclusion{Verb: verb, By: Place{Label: message.Verbatim(variable)}}
}

// Store is a folder in which a runtime keeps its copies of plugins, marketplaces or catalogs.
type Store struct {
	Dir   string
	InUse []string // the copies that it loads here
}

// AddStore records a store below a folder that may be left out.
func (s *Setup) AddStore(dir string, rel ...string) *Store {
	store := &Store{Dir: s.Host.ActualCase(s.View, Under(dir, rel...))}
	if dir != "" {
		s.Stores = append(s.Stores, store)
	}
	return store
}

// Mention is an exact skill ID in a settings file.
type Mention struct {
	ID   string
	Path string
	Span text.Span
	// PrefixRule is the whole entry, if it covers every ID that starts with this one.
	PrefixRule text.Span

	AnyCase  bool // it matches an ID in any letter case
	Optional bool // it may name a plugin instead of a skill
}

// SkillFinder looks up a runtime's skills and commands, in any letter case.
type SkillFinder interface {
	// Named returns the skills with a name, among the installed skills and the skills of the plugins that contain a path.
	Named(name, from string) []*Draft
	// Candidates returns the indexes of the paths in a set whose plugins may have a name, with any prefix.
	Candidates(name string, set *PluginSet) []int
}

// PluginSet has one path from each of several plugins. The engine caches an index for each *PluginSet, so
// reuse the pointer.
type PluginSet struct{ Paths []string }
