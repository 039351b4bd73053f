package engine

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
)

// Setup is what a runtime knows at a site before it reads any skill. It
// outlives edits of Markdown, so its View is good for names and for all other
// files; the text of a skill is in its reading.
type Setup struct {
	machine
	runtime  *Runtime
	Model    *Model
	Sources  []*Source // by rising rank
	BuiltIns []*Member
	Stores   []*Store
	Derived  memo.Shelf // what a runtime works out later from anything but the text of Markdown

	SettingsPaths []string
	Catalogs      []string // the URLs that the settings name
	Mentions      []Mention
	Notes         []Note // on the settings

	// What a runtime's set-up may fill in, in the order in which it is called.
	// Only Lister is required.
	Claims        func(path string) bool    // whether a manifest makes a file outside its folders this runtime's
	Adopt         func(path string) *Source // a source outside the set-up that would hold a file
	Identify      func(*Member)             // gives a skill an ID or an alias that its file alone does not tell
	Merge         func([]*Draft)            // who shadows whom in one group, given rising rank
	Capacity      *Capacity
	ApplySettings func(*Draft) // applies the settings to a skill that loads
	Lister        Lister
	BodyNotes     func(*Draft) []Note
	Steps         func(*Draft) []Step // what else an explanation says

	// Plugins returns, for each plugin that holds a file, all its sources, ranked. They are the same each time.
	Plugins func(path string) [][]*Source
	// OfferedFrom returns the folder of the marketplace that lists the plugin which holds a file, or "".
	OfferedFrom func(path string) string
	// Subagents fills in the set-up of the runtime's subagents, if its model has any.
	Subagents func(*Setup)
	// SkillNotes are a subagent's notes on the skills that it names.
	SkillNotes func(d *Draft, skills SkillFinder) []Note

	ScansUnsorted bool // of two namesakes in one source, either may win
	Unranked      bool // so may either of two in different sources

	Shown Shown // filled in by an older version

	sourcesAt map[string][]*Source // Sources by folder, once the runtime has added all
}

// Capacity is the number of skills after which a runtime loads no more.
type Capacity struct {
	Most   int
	Counts func(*Draft) bool
	Skip   func(*Draft)
}

func (s *Site) setup(r *Runtime) *Setup {
	return s.world.kept.setups.Get(runtimeAt{r, s.Launch}, func(runtimeAt) *Setup {
		made := &Setup{machine: s.machine, runtime: r, Model: &r.model, Merge: MergeByID}
		if r.twinOf != nil {
			main := s.setup(r.twinOf)
			made.machine = main.machine
			main.Subagents(made)
		} else {
			r.model.SetUp(made)
		}
		made.sourcesAt = make(map[string][]*Source, len(made.Sources))
		for _, src := range made.Sources {
			made.sourcesAt[src.Dir] = append(made.sourcesAt[src.Dir], src)
		}
		return made
	})
}

// NextRank leaves room for a guest above each source.
func (s *Setup) NextRank() int {
	if len(s.Sources) == 0 {
		return 0
	}
	return s.Sources[len(s.Sources)-1].Rank + 2
}

// AddSource appends a source that outranks those before it. A folder that is left
// out adds nothing, and one that is named twice keeps its higher rank.
func (s *Setup) AddSource(layer Layer, dir string, rel ...string) *Source {
	src := &Source{Dir: s.Host.Spelled(s.View, Under(dir, rel...)), Layer: layer, Rank: s.NextRank(), Shape: s.Model.Shape}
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
		Reading: &Reading{ID: id, Name: id, Status: Listed, Summary: "…", Unseen: length},
	}
	s.BuiltIns = append(s.BuiltIns, m)
	return m
}

// sourceOf returns the innermost source that holds path.
func (s *Setup) sourceOf(path string) *Source {
	for dir := range files.Upward(path) {
		if sources := s.sourcesAt[dir]; sources != nil {
			return sources[0]
		}
	}
	return nil
}

// guest returns a source that stands for installing one file in the project.
func (s *Setup) guest(path string) *Source {
	guest := &Source{Dir: files.Parent(path), Shape: s.Model.Shape, Guest: path}
	if !isFlat(path) {
		guest.Dir = files.Parent(guest.Dir)
	}
	if len(s.Sources) > 0 {
		for _, src := range s.sourcesAt[filepath.Join(s.Launch, s.Model.Reads[0])] {
			guest.Rank, guest.Exclusion = src.Rank+1, src.Exclusion
		}
	}
	return guest
}

func (s *Setup) label(src *Source) message.Message {
	switch {
	case src.Layer == BuiltInLayer:
		return message.New("built-in")
	case src.Guest != "":
		return message.New("as if installed")
	default:
		return message.TODO(s.Show(src.Dir))
	}
}

// ExcludeIf returns an exclusion if a variable of the environment is on.
func (s *Setup) ExcludeIf(variable string, verb message.Message) *Exclusion {
	if !s.EnvSet(variable) {
		return nil
	}
	return &Exclusion{Verb: verb, By: Place{Label: message.TODO(variable)}}
}

// PackagePlace returns the runtime's own source that holds path, in a folder
// below the launch folder.
func (s *Setup) PackagePlace(path string) (KnownFolder, bool) {
	for dir := range files.Upward(files.Parent(path)) {
		if at := KnownFolderAt(dir); at.Folder+"/"+filepath.Base(dir) == s.Model.Reads[0] {
			return at, at.Base != s.Launch && files.Within(s.Launch, at.Base)
		}
	}
	return KnownFolder{}, false
}
