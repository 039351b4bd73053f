package engine

import (
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

// Files names the files, other than skills, that skillsp checks for a runtime. The paths have slashes.
type Files struct {
	Settings      []string // from a project
	UserSettings  []string // from the home folder, where they differ from a project's settings files
	Manifests     []string // from a plugin
	Marketplaces  []string // from the folder that they describe
	SideFiles     []string // from a skill
	PromptFolders []string // of commands and subagents, from a project
}

// Files returns the files that skillsp checks for the runtime.
func (r *Runtime) Files() Files {
	m := r.model
	all := Files{
		Settings:     slices.Clone(m.SettingsFiles),
		UserSettings: slices.Clone(m.UserSettingsFiles),
		SideFiles:    strings.Fields(m.Loads.Skill[schema.Settings]),
	}
	for _, reader := range m.Parts {
		switch reader.Kind {
		case driver.Manifest:
			all.Manifests = addPaths(all.Manifests, reader.Paths)
		case driver.Marketplace:
			all.Marketplaces = addPaths(all.Marketplaces, reader.Paths)
		case driver.Command:
			all.PromptFolders = addPaths(all.PromptFolders, strings.Fields(m.Loads.Project[schema.Commands]))
		case driver.Subagent:
			all.PromptFolders = addPaths(all.PromptFolders, strings.Fields(m.Loads.Project[schema.Subagents]))
		}
	}
	return all
}

// addPaths appends the paths that are new, without the slash that ends a folder.
func addPaths(to, paths []string) []string {
	for _, path := range paths {
		path = strings.TrimSuffix(path, "/")
		if !slices.Contains(to, path) {
			to = append(to, path)
		}
	}
	return to
}

// Sigil returns the sign with which the runtime's users call a skill, or "".
func (r *Runtime) Sigil() string { return r.model.Prompting.Sigil }

// DistinctManifests returns the manifests that are directly in a plugin's folder
// and that only one runtime reads. Such a file can be recognized by its name alone.
func (all Runtimes) DistinctManifests() (names []string) {
	var manifests []string
	readers := map[string]int{}
	for _, r := range all {
		for _, path := range r.Files().Manifests {
			manifests = append(manifests, path)
			readers[path]++
		}
	}
	return slices.DeleteFunc(manifests, func(path string) bool { return readers[path] > 1 || strings.Contains(path, "/") })
}
