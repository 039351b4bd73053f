package driver

import (
	"skillsp/internal/files"
	"skillsp/schema/catalog"
)

// Host is the machine on which the runtimes would run.
type Host struct {
	Home   string
	NoHome bool   // leave the home and system folders out
	Root   string // the folder that contains etc; "" for none
	OS     string // as in runtime.GOOS
	Env    map[string]string

	// How the runtimes are started, and what a session has done.
	AddDirs       []string // as with --add-dir; a relative one starts at the launch folder
	Budget        int      // of a listing, in the runtime's own unit; 0 for its default
	ContextWindow int      // in tokens; 0 for the runtime's default
	TouchedFiles  []string // the files that a tool has touched
	Online        bool     // the user allows remote catalogs to be fetched

	// Catalogs are those that were fetched, by URL. This package fetches nothing.
	Catalogs map[string]*catalog.Remote
}

// IgnoresCase reports whether the host's disks usually ignore letter case.
func (h Host) IgnoresCase() bool { return h.OS == "darwin" || h.OS == "windows" }

// ActualCase returns a path that someone has typed, in the letter case under which the host finds it.
func (h Host) ActualCase(view *files.View, path string) string {
	if path == "" || !h.IgnoresCase() {
		return path
	}
	return view.Spelled(path)
}
