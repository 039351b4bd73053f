package driver

import (
	"skillsp/internal/files"
	"skillsp/internal/text"
)

// Namespace is a plugin among the author's files, as the owner of the IDs that start with its prefix.
type Namespace struct {
	Name, Dir string
	// Synonyms are the other names of the plugin, which authors mistake for its prefix.
	Synonyms []string

	Sources, Subagents []*Source
	// These are wider sources, which also have the files that are meant as its parts but do not load.
	Intended, IntendedSubagents []*Source
	// Scripts are the files that declare a command in their code.
	Scripts []string
	// Broken means that its manifest cannot be read, so its name and its parts are only a guess.
	Broken bool
}

// Neighbourhood is the plugins of one marketplace or one folder. The engine caches an index for each, so
// reuse the pointer.
type Neighbourhood struct {
	Plugins []*Namespace
	ByName  map[string][]*Namespace
}

// Naming says how a runtime finds the part of a plugin that a text names.
type Naming struct {
	// Around returns the plugins that contain a file, and those that are offered or kept next to them.
	Around func(path string) (own []*Namespace, near []*Neighbourhood)
	// IsForeign reports whether something other than these plugins is known to supply a prefix to a file.
	IsForeign func(path, prefix string) bool
	// CopiesSubagents reports whether a plugin comes with a script that installs its subagents without the prefix.
	CopiesSubagents func(now *files.View, p *Namespace) bool
	// SubagentKey returns what is equal for all the spellings of a subagent's ID that work.
	SubagentKey func(id string) string
	// ScriptName returns the name that a script declares, or "" if that cannot be read.
	ScriptName func(src string) (string, text.Span)
	// InstallNotes returns the notes on the commands in a README that install a plugin.
	InstallNotes func(path, src string) []Note
}
