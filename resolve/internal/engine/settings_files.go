package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
)

// settingsBase returns the folder to which a file would apply, if it is named
// as one of the runtime's project settings.
func (r *Runtime) settingsBase(path string) (base string, ok bool) {
	for _, name := range r.model.SettingsFiles {
		if rest, ok := strings.CutSuffix(path, string(filepath.Separator)+filepath.FromSlash(name)); ok {
			return filepath.Clean(rest + string(filepath.Separator)), true
		}
	}
	return "", false
}

// settingsReader returns the site at which a runtime reads a file, or nil.
func (s *Site) settingsReader(r *Runtime, path string) *Site {
	if slices.Contains(s.setup(r).SettingsPaths, path) {
		return s
	}
	if base, ok := r.settingsBase(path); ok {
		if there := s.world.Site(base); slices.Contains(there.setup(r).SettingsPaths, path) {
			return there
		}
	}
	return nil
}

// IsSettings reports whether some runtime reads a file as its settings.
func (s *Site) IsSettings(path string) bool {
	return slices.ContainsFunc(s.runtimes, func(r *Runtime) bool { return s.settingsReader(r, path) != nil })
}

// SettingsReaders returns the runtimes that read a file as their settings.
func (s *Site) SettingsReaders(path string) []*Runtime {
	return slices.DeleteFunc(slices.Clone(s.runtimes), func(r *Runtime) bool { return s.settingsReader(r, path) == nil })
}

// SettingsNotes returns what a runtime has to say about one of its settings files.
func (s *Site) SettingsNotes(r *Runtime, path string) []driver.Note {
	there := s.settingsReader(r, path)
	if there == nil {
		return nil
	}
	setup := there.setup(r)
	notes := slices.DeleteFunc(slices.Clone(setup.Notes), func(n driver.Note) bool { return n.Path != path })
	for _, m := range setup.Mentions {
		if m.Path == path {
			notes = append(notes, there.resolution(r).unmatched(m)...)
		}
	}
	return notes
}
