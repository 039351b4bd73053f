// Package resolve models the runtimes: where each looks for skills, how it
// reads them, which copy wins and what it tells the model. It says what
// happens and how much that matters; it knows no severities, and no editor.
//
// This package is the list of runtimes and the public names. The work is done
// below internal: in the engine, and in one package for each runtime.
package resolve

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/engine"
	"skillsp/resolve/internal/runtimes/claudecode"
	"skillsp/resolve/internal/runtimes/codex"
	"skillsp/resolve/internal/runtimes/copilot"
	"skillsp/resolve/internal/runtimes/gemini"
	"skillsp/resolve/internal/runtimes/nexent"
	"skillsp/resolve/internal/runtimes/openclaw"
	"skillsp/resolve/internal/runtimes/opencode"
	"skillsp/resolve/internal/runtimes/opencodev1"
	"skillsp/resolve/internal/runtimes/sidcode"
	"skillsp/resolve/internal/runtimes/spec"
	"skillsp/schema"
	"skillsp/schema/skill"
)

// Runtimes returns every runtime, in the order in which reports show them.
func Runtimes() []*Runtime { return slices.Clone(runtimes) }

var runtimes = engine.NewRuntimes(
	nexent.Runtime,
	opencode.Runtime,
	opencodev1.Runtime,
	sidcode.Runtime,
	claudecode.Runtime,
	codex.Runtime,
	gemini.Runtime,
	copilot.Runtime,
	openclaw.Runtime,
	spec.Runtime,
)

var vocabulary = runtimes.Vocabulary()

// Vocabulary returns the fields and variables of all runtimes together.
func Vocabulary() *schema.Vocabulary { return vocabulary }

// Document returns the parse of a skill or another Markdown file, which all its readers share.
func Document(file *files.File) *skill.Document { return skill.Of(file, vocabulary) }

// WrittenName returns the name field of a skill file as the author meant it, or "". It keeps no text.
func WrittenName(view *files.View, path string) string {
	return engine.WrittenName(view, path, vocabulary)
}

// OpenFormat returns the open Agent Skills format, which is treated as one more runtime.
func OpenFormat() *Runtime { return runtimes[slices.IndexFunc(runtimes, (*Runtime).IsFormat)] }

// PluginFormat returns the runtime in whose format most plugins are written. Other runtimes read that format too.
func PluginFormat() *Runtime { return pluginFormat }

var pluginFormat = runtimes[slices.IndexFunc(runtimes, func(r *Runtime) bool { return r.Name == claudecode.Runtime.Name })]

// DistinctManifests returns the manifests that can be recognized by their name alone.
func DistinctManifests() []string { return runtimes.DistinctManifests() }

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
	if len(names) == 0 {
		return nil, nil
	}
	known := Names()
	for _, name := range names {
		if slices.Contains(known, name) {
			continue
		}
		if near := text.Nearest(name, known); near != "" {
			return nil, message.Errorf("there is no runtime %q: did you mean %s?", name, near)
		}
		return nil, message.Errorf("there is no runtime %q: choose from %s", name, message.Series(known))
	}
	return slices.DeleteFunc(Runtimes(), func(r *Runtime) bool {
		return !slices.Contains(names, r.Name) && !slices.Contains(names, "all")
	}), nil
}

// NewWorld returns a world in which nothing has been resolved yet.
func NewWorld(view *files.View, host Host) *World {
	return engine.NewWorld(view, host, runtimes, vocabulary)
}

// LaunchFor returns the launch folder that suits a path which belongs to no
// known project: never a skill's own folder, or a runtime's.
func LaunchFor(view *files.View, path string) string { return runtimes.LaunchFor(view, path) }

// NamesProgram reports whether a text names a program that loads skills, whether or not it is modelled.
func NamesProgram(words string) bool { return runtimes.NamesProgram(words) }

// IsPromptFolder reports whether a folder is one of commands, subagents or rules.
func IsPromptFolder(dir string) bool { return runtimes.IsPromptFolder(dir) }

// Loads is what a runtime may load from files that someone else wrote, whatever its settings are. The
// engine adds its settings files, manifests and marketplaces from the rest of its model.
func Loads() Loading { return runtimes.Loading() }
