package engine

import (
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/catalog"
)

// Layer is the kind of place in which a source lies.
type Layer int

// The layers.
const (
	ProjectLayer Layer = iota
	BuiltInLayer
	UserLayer
	ManagedLayer
	PluginLayer
)

// Source is a folder that a runtime scans.
type Source struct {
	Dir   string
	Layer Layer
	Rank  int // the higher wins
	Shape *Shape
	Guest string // the one file, from elsewhere, that counts as installed here

	Prefix    string // of every ID in it, such as a plugin's name and a colon
	Plugin    string // the folder of the plugin that brings it
	Late      string // the folder in which a tool has to touch a file first
	Named     Place  // the setting that adds it
	Exclusion *Exclusion
	Within    string // the folder that no link may lead out of, if any
	Unowned   bool   // its name is so common that it does not show which runtime its skills are for
	Picked    bool   // its plugin names some of the skills that are too deep for the scan, or keeps its skills elsewhere

	Remote *catalog.Remote // if set, Dir is a URL
	Inline *files.File     // if set, its one command is a text in a manifest, and Dir is "MANIFEST#NAME"
}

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
	Unused   bool // the source is a leftover copy, which stands in for nothing
}

// replaces reports whether a plugin that is being edited stands in for the
// installed one that brings another source. That one then loads nothing at all.
func (src *Source) replaces(installed *Source) bool {
	if src.Exclusion != nil && src.Exclusion.Unused {
		return false
	}
	return src.Plugin != "" && installed.Plugin != "" && src.Prefix != "" && src.Prefix == installed.Prefix
}

// sourceKey is equal for two sources that hold and judge the same files.
type sourceKey struct {
	Source
	exclusion Exclusion
}

func (src *Source) key() sourceKey {
	key := sourceKey{Source: *src}
	if key.Exclusion = nil; src.Exclusion != nil {
		key.exclusion = *src.Exclusion
	}
	return key
}
