package driver

import (
	"skillsp/schema"
)

// PartKind is what a part is to a runtime.
type PartKind string

// The kinds of part.
const (
	Manifest    PartKind = "manifest"
	Marketplace PartKind = "marketplace"
	Hooks       PartKind = "hooks"
	Subagent    PartKind = "subagent"
	Command     PartKind = "command"

	// Only a port has parts of these kinds.
	Skill           PartKind = "skill"
	Servers         PartKind = "mcp-servers"
	LanguageServers PartKind = "language-servers"
	Monitors        PartKind = "monitors"
	OutputStyles    PartKind = "output-styles"
	Workflows       PartKind = "workflows"
	Programs        PartKind = "programs"
	Settings        PartKind = "settings"
	Instructions    PartKind = "instructions"
)

// Part is a file other than a skill or settings that a runtime loads.
type Part struct {
	Kind   PartKind
	Path   string
	Plugin string // the folder of its plugin; "" outside one
}

// PartReader finds and judges one kind of part for a runtime.
type PartReader struct {
	Kind      PartKind
	Fields    schema.Fields
	Variables []schema.Variable // those that the runtime replaces in it
	Borrowed  bool              // another runtime's file: judged only where this runtime is named
	Unread    bool              // the file is meant for the runtime, which does not read it; it has only notes
	Paths     []string          // where a manifest or a marketplace is, from the folder that it describes

	// Match has to be cheap: a scan asks it of every Markdown and JSON file.
	Match func(s *Setup, path string) (plugin string, ok bool)
	// Notes may be nil. A subagent or a command needs none: it gets the notes of its verdict, as a skill does.
	Notes func(s *Setup, part Part) []Note
	// Amend may be nil. It changes a note of a subagent's or a command's verdict, for what only its plugin shows.
	Amend func(s *Setup, part Part, note *Note)
	// Releases may be nil. It returns the plugins that the part declares, if the runtime updates them by version.
	Releases func(s *Setup, part Part) []Release
}

// Release is one version of a plugin, with what its runtime uses to distinguish that version from the next.
type Release struct {
	Name, Dir      string
	Version        string   // "" if every commit counts as a new one
	Path           string   // the file that contains the version
	IgnoredVersion string   // a marketplace's version, if the manifest has its own
	Content        []string // the files and folders that are the plugin's; they need not exist
}
