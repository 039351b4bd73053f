package resolve

import (
	"path/filepath"
	"slices"

	"skillsp/internal/catalog"
	"skillsp/internal/files"
)

// layer is the kind of place in which a source lies.
type layer int

const (
	projectLayer layer = iota
	builtInLayer
	userLayer
	managedLayer
	pluginLayer
)

// source is a folder that a runtime scans.
type source struct {
	dir   string
	layer layer
	rank  int // the higher wins
	shape *shape
	guest string // the one file, from elsewhere, that counts as installed here

	prefix string // of every ID in it, such as a plugin's name and a colon
	late   string // the folder in which a tool has to touch a file first
	named  Place  // the setting that adds it
	bar    *bar
	within string // the folder that no link may lead out of, if any

	remote *catalog.Remote // if set, dir is a URL
}

// The ranks below every source that is scanned at start.
const (
	builtInRank = -1
	lateRank    = -2
)

// setup is what a runtime knows at a site before it reads any skill.
type setup struct {
	*Site
	runtime  *Runtime
	sources  []*source // by rising rank
	builtIns []*Verdict

	settingsPaths []string
	catalogs      []string // the URLs that the settings name
	mentions      []Mention
	notes         []Note // on the settings

	allowance allowance

	claims     func(path string) bool // whether a manifest makes a file outside its folders this runtime's
	noCommands bool                   // the settings keep the commands in a body from running

	adopt  func(path string) *source // a source outside the set-up that would hold a file
	govern func(*Verdict)            // applies the settings to a skill that loads
	steps  func(*Verdict) []Step     // what else an explanation says
}

// allowance is what the settings leave to the listing. Zero is the runtime's default.
type allowance struct {
	share    float64         // of the context window
	perEntry int             // characters of text
	nameOnly map[string]bool // the IDs that are listed without text
}

// chainBelowHome climbs to the git root, or to just below the home folder.
func (s *setup) chainBelowHome() []string {
	home := s.world.host.Home
	return slices.DeleteFunc(s.chainFrom(s.View.GitRoot(s.Launch)), func(dir string) bool {
		return files.Within(home, s.Launch) && files.Within(dir, home) && (dir != s.Launch || s.home() != "")
	})
}

func (s *Site) setup(r *Runtime) *setup {
	return s.setups.Get(r, func(*Runtime) *setup {
		made := &setup{Site: s, runtime: r}
		if r.setUp != nil {
			r.setUp(made)
		}
		return made
	})
}

// nextRank leaves room for a guest above each source.
func (s *setup) nextRank() int {
	if len(s.sources) == 0 {
		return 0
	}
	return s.sources[len(s.sources)-1].rank + 2
}

// add appends a source that outranks those before it. A folder that is left
// out adds nothing, and one that is named twice keeps its higher rank.
func (s *setup) add(layer layer, dir string, rel ...string) *source {
	src := &source{dir: under(dir, rel...), layer: layer, rank: s.nextRank(), shape: s.runtime.shape}
	if dir != "" {
		s.sources = append(slices.DeleteFunc(s.sources, func(old *source) bool { return old.dir == src.dir }), src)
	}
	return src
}

// builtIn adds a skill that ships inside the runtime and ranks below every
// file. Of its text only the length is kept.
func (s *setup) builtIn(id string, length int) *reading {
	r := &reading{id: id, name: id, status: Listed, summary: "…", unseen: length}
	s.builtIns = append(s.builtIns, &Verdict{
		Runtime: s.runtime, Source: "built-in",
		standing: standing{reading: r, source: &source{layer: builtInLayer, rank: builtInRank}},
	})
	return r
}

// sourceOf returns the innermost source that holds path.
func (s *setup) sourceOf(path string) *source {
	var found *source
	for _, src := range s.sources {
		if files.Within(src.dir, path) && (found == nil || len(src.dir) > len(found.dir)) {
			found = src
		}
	}
	return found
}

// guest returns a source that stands for installing one file in the project.
func (s *setup) guest(path string) *source {
	guest := &source{dir: files.Parent(path), shape: s.runtime.shape, guest: path}
	if !isFlat(path) {
		guest.dir = files.Parent(guest.dir)
	}
	for _, src := range s.sources {
		if src.dir == filepath.Join(s.Launch, s.runtime.reads[0]) {
			guest.rank, guest.bar = src.rank+1, src.bar
		}
	}
	return guest
}

func (s *setup) label(src *source) string {
	if src.guest != "" {
		return "as if installed"
	}
	return s.Show(src.dir)
}
