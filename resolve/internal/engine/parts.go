package engine

import (
	"slices"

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
)

// Part is a file other than a skill or settings that a runtime loads.
type Part struct {
	Kind    PartKind
	Runtime *Runtime
	Path    string
	Plugin  string // the folder of its plugin; "" outside one

	reader *PartReader
}

// PartReader finds and judges one kind of part for a runtime.
type PartReader struct {
	Kind      PartKind
	Fields    schema.Fields
	Variables []schema.Variable // those that the runtime replaces in its body
	Borrowed  bool              // another runtime's file: judged only where this runtime is named
	Paths     []string          // where a manifest or a marketplace is, from the folder that it describes

	// Match has to be cheap: a scan asks it of every Markdown and JSON file.
	Match func(s *Setup, path string) (plugin string, ok bool)
	// Notes may be nil. The site is the current one, with fresh Markdown and verdicts.
	Notes func(s *Setup, site *Site, part Part) []Note
	// Releases may be nil. It returns the plugins that the part declares, if the runtime updates them by version.
	Releases func(s *Setup, part Part) []Release
}

// Release is a plugin as its runtime tells one state of it from the next.
type Release struct {
	Name, Dir string
	Version   string   // "" if every commit counts as a new one
	Path      string   // the file that holds the version
	Overruled string   // a marketplace's version, if the manifest has its own
	Content   []string // the files and folders that are the plugin's; they need not exist
}

// Releases returns the plugins that a manifest or a marketplace declares, and that install.
func (s *Site) Releases(part Part) []Release {
	if part.reader.Releases == nil {
		return nil
	}
	return part.reader.Releases(s.setup(part.Runtime), part)
}

// Parts returns what a file is to the named runtimes; given none, to those whose own it is.
func (s *Site) Parts(path string, named []*Runtime) (parts []Part) {
	for _, r := range s.runtimes {
		if len(named) > 0 && !slices.Contains(named, r) {
			continue
		}
		for i := range r.model.Parts {
			reader := &r.model.Parts[i]
			if reader.Borrowed && len(named) == 0 {
				continue
			}
			if plugin, ok := reader.Match(s.setup(r), path); ok && (len(named) > 0 || !s.isKeptByAnother(r, path)) {
				parts = append(parts, Part{reader.Kind, r, path, plugin, reader})
			}
		}
	}
	return parts
}

// IsPart reports whether any runtime reads a file as a part of one kind.
func (s *Site) IsPart(path string, kind PartKind) bool {
	for _, r := range s.runtimes {
		for _, reader := range r.model.Parts {
			if reader.Kind != kind {
				continue
			}
			if _, ok := reader.Match(s.setup(r), path); ok {
				return true
			}
		}
	}
	return false
}

// PartNotes returns all that a part's runtime has to say about it.
func (s *Site) PartNotes(part Part) []Note {
	if part.reader.Notes == nil {
		return nil
	}
	notes := slices.Clone(part.reader.Notes(s.setup(part.Runtime), s, part))
	for i := range notes {
		if notes[i].Path == "" {
			notes[i].Path = part.Path
		}
	}
	return notes
}

// Plugin returns the folder of the plugin that holds the skill, or "".
func (s *Skill) Plugin() (dir string) {
	for _, v := range s.Verdicts {
		if src := v.draft.Source; src != nil && src.Plugin != "" {
			return src.Plugin
		}
	}
	return ""
}
