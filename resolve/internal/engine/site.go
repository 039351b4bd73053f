package engine

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
)

// Site is a launch folder: a place from which the runtimes are started.
type Site struct {
	View    *files.View
	Launch  string
	Project string // the launch folder's git root, else itself
	// Derived caches what higher layers computed from exactly this site's view.
	Derived memo.Cache

	machine     driver.Machine
	world       *World
	runtimes    Runtimes
	setups      []memo.Cell[*setup]   // by runtime, without twins; a walk asks for them many times for each folder
	owners      memo.Recent[*Runtime] // by file
	resolutions memo.Table[*Runtime, *resolution]
	used        memo.Table[*Runtime, bool]
}

// Show writes a path for a message: from the project, else from the home folder.
func (s *Site) Show(path string) string { return s.machine.Show(path) }

// Where writes a place for a message: "opencode.json:4".
func (s *Site) Where(path string, span text.Span) message.Message { return s.machine.Where(path, span) }

// PathOf returns a path as an argument of a message.
func (s *Site) PathOf(path string) message.Path { return s.machine.PathOf(path) }

// skillFolder returns the folder of the skill that some runtime loads under an ID.
func (s *Site) skillFolder(id string) (dir string, ok bool) {
	for _, r := range s.InUse() {
		for _, d := range s.resolution(r).named(id) {
			if d.ID == id && d.Path != "" && d.Loads() {
				return filepath.Dir(d.Path), true
			}
		}
	}
	return "", false
}

// InUse returns the runtimes whose own folder or settings are in the project.
func (s *Site) InUse() []*Runtime {
	return slices.DeleteFunc(slices.Clone(s.runtimes), func(r *Runtime) bool { return !s.uses(r) })
}

func (s *Site) uses(r *Runtime) bool {
	return s.used.Get(r, func(r *Runtime) bool {
		isMarked := func(dir string) bool { return s.marked(r, dir) }
		return s.runs(r) && (r.model.Older != nil || slices.ContainsFunc(folders.ProjectChain(s.machine), isMarked))
	})
}

func (s *Site) marked(r *Runtime, dir string) bool {
	return slices.ContainsFunc(r.model.Markers, func(name string) bool { return s.View.Exists(filepath.Join(dir, name)) })
}
