package driver

import (
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/catalog"
)

// Source is a folder that a runtime scans.
type Source struct {
	Dir         string
	Layer       Layer
	Rank        int // the higher wins
	Shape       *Shape
	Uninstalled string // the one file, from elsewhere, that counts as installed here

	Prefix       string // of every ID in it, such as a plugin's name and a colon
	Plugin       string // the folder of the plugin that brings it
	PluginName   string // the name of that plugin, if the prefix does not give it
	AfterTouchIn string // the folder in which a tool has to touch a file first
	Named        Place  // the setting that adds it
	EnabledBy    Place  // the setting that turns its plugin on
	Exclusion    *Exclusion
	Within       string // the folder that no link may lead out of, if any
	Unowned      bool   // its name is so common that it does not show which runtime its skills are for
	Picked       bool   // its plugin names some of the skills that are too deep for the scan, or keeps its skills elsewhere

	Remote *catalog.Remote // if set, Dir is a URL
	Inline *files.File     // if set, its one command is a text in a manifest, and Dir is "MANIFEST#NAME"
}

// Layer is the kind of place in which a source is.
type Layer int8

// The layers.
const (
	ProjectLayer Layer = iota
	BuiltInLayer
	UserLayer
	ManagedLayer
	PluginLayer
)

// The ranks below every source that is scanned at start.
const (
	builtInRank = -1
	LateRank    = -2
)

// Exclusion keeps a whole source from loading.
type Exclusion struct {
	Verb message.Message // what the setting does to it: "locks out project skills"
	By   Place

	Reported bool // that place has a finding of its own, so the skills need none
	Unused   bool // the source is a leftover copy, which replaces no installed plugin
}

// Shape says which files in a source a runtime treats as skills.
type Shape struct {
	Depth          int      // how many folders may be between the source and the file
	Flat           bool     // NAME.md directly in the source counts
	OtherMains     []string // the files that replace a missing SKILL.md, by falling priority
	Root           RootFile
	Nested         bool     // a skill inside a skill counts
	Prefixes       string   // first characters of names that are skipped
	Ignored        []string // names that are skipped
	RealRootName   bool     // a SKILL.md directly in a linked source is named after the link's target
	Commands       bool     // its files are slash commands: every .md at any depth or, with Flat, those that would be skills
	StopsAtMain    bool     // among commands, a SKILL.md that the scan finds hides the folders next to it
	Subagents      bool     // every .md at any depth is a subagent
	FlatNamedByDir bool     // a flat file is named after the source
	NoLinkedEntries,
	NoLinkedMain bool
}

// RootFile is what a SKILL.md directly in a source does.
type RootFile int

// The ways in which a runtime may treat such a file.
const (
	RootIgnored RootFile = iota
	RootLoads
	RootHidesTheRest
)

// Candidate is a file that a runtime would try to load.
type Candidate struct {
	Path string // a URL for a downloaded skill, and "MANIFEST#NAME" for an inline command
	Stem string // the name of its folder, or its own without ".md"
	Flat bool

	Command  bool
	Subagent bool
	Top      bool // it is the SKILL.md directly in its source
}
