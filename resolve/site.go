package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/catalog"
	"skillsp/internal/files"
	"skillsp/internal/memo"
)

// Host is the machine on which the runtimes would run.
type Host struct {
	Home   string
	NoHome bool   // leave the home and system folders out
	Root   string // the folder that holds etc; "" for none
	OS     string // as in runtime.GOOS
	Env    map[string]string

	// How the runtimes are started, and what a session has done.
	AddDirs       []string // as with --add-dir; a relative one starts at the launch folder
	Budget        int      // of a listing, in the runtime's own unit; 0 for its default
	ContextWindow int      // in tokens; 0 for the runtime's default
	Touching      []string // the files that a tool has touched
	Online        bool     // the user allows remote catalogs to be fetched

	// Catalogs are those that were fetched, by URL. This package fetches nothing.
	Catalogs map[string]*catalog.Remote
}

// World is one view of the files on one host. It remembers each resolution,
// and is safe for concurrent use.
type World struct {
	view  *files.View
	host  Host
	sites memo.Table[string, *Site]
}

// NewWorld returns a world in which nothing has been resolved yet.
func NewWorld(view *files.View, host Host) *World { return &World{view: view, host: host} }

// Site is a launch folder: a place from which the runtimes are started.
type Site struct {
	View    *files.View
	Launch  string
	Project string // the launch folder's git root, else itself

	world       *World
	setups      memo.Table[*Runtime, *setup]
	resolutions memo.Table[*Runtime, *resolution]
}

// Site returns the site of a launch folder.
func (w *World) Site(launch string) *Site {
	return w.sites.Get(launch, func(string) *Site {
		return &Site{View: w.view, Launch: launch, Project: cmp.Or(w.view.GitRoot(launch), launch), world: w}
	})
}

// Show writes a path for a message: from the project, else from the home folder.
func (s *Site) Show(path string) string {
	if rel, ok := files.Below(s.world.host.Home, path); ok && (!files.Within(s.Project, path) || s.Project == s.world.host.Home) {
		return "~/" + rel
	}
	return files.Show(s.Project, path)
}

// Knows returns the folder of the skill that some runtime loads under an ID.
func (s *Site) Knows(id string) (dir string, ok bool) {
	for _, r := range s.InUse() {
		for _, v := range s.resolution(r).namesakes(id) {
			if v.ID == id && v.Path != "" && v.loads() {
				return filepath.Dir(v.Path), true
			}
		}
	}
	return "", false
}

// InUse returns the runtimes whose own folder or settings are in the project.
func (s *Site) InUse() []*Runtime {
	return slices.DeleteFunc(Runtimes(), func(r *Runtime) bool { return !s.uses(r) })
}

func (s *Site) uses(r *Runtime) bool {
	return slices.ContainsFunc(s.projectChain(), func(dir string) bool { return s.marked(r, dir) })
}

func (s *Site) marked(r *Runtime, dir string) bool {
	return slices.ContainsFunc(r.markers, func(name string) bool { return s.View.Exists(filepath.Join(dir, name)) })
}

// projectChain returns the folders from the project down to the launch folder.
func (s *Site) projectChain() []string { return s.chainFrom(s.Project) }

// chainFrom returns the folders from top down to the launch folder, or from
// the root of the file system if top is not above it.
func (s *Site) chainFrom(top string) []string {
	var chain []string
	for dir := range files.Upward(s.Launch) {
		if chain = append(chain, dir); dir == top {
			break
		}
	}
	slices.Reverse(chain)
	return chain
}

// home returns a path below the home folder, or "" if that is left out.
func (s *Site) home(rel ...string) string {
	if s.world.host.NoHome {
		return ""
	}
	return under(s.world.host.Home, rel...)
}

// system returns the host's one of three system folders, or "" if they are left out.
func (s *Site) system(linux, macOS, windows string) string {
	switch host := s.world.host; {
	case host.NoHome || host.Root == "":
		return ""
	case host.OS == "windows":
		return windows
	case host.OS == "darwin":
		return under(host.Root, macOS)
	default:
		return under(host.Root, linux)
	}
}

func (s *Site) env(name string) string { return s.world.host.Env[name] }

func (s *Site) envSet(name string) bool {
	return s.env(name) == "1" || strings.EqualFold(s.env(name), "true")
}

func (s *Site) addedDirs() []string {
	var dirs []string
	for _, dir := range s.world.host.AddDirs {
		dirs = append(dirs, s.absolute(dir))
	}
	return dirs
}

// homeFromEnv returns the folder that the first set variable names in place of
// a home folder, or "".
func (s *Site) homeFromEnv(names ...string) string {
	for _, name := range names {
		if dir := s.env(name); strings.TrimSpace(dir) != "" && !s.world.host.NoHome {
			return s.absolute(dir)
		}
	}
	return ""
}

func (s *Site) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.Launch, path)
}

// under joins a path to a folder that may be absent.
func under(dir string, rel ...string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, filepath.Join(rel...))
}

// namesIn returns the names in a folder that may be left out or missing.
func (s *Site) namesIn(dir string) []string {
	if dir == "" || !s.View.IsFolder(dir) {
		return nil
	}
	entries, _ := s.View.List(dir)
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name
	}
	return names
}
