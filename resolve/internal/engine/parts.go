package engine

import (
	"slices"

	"skillsp/resolve/internal/driver"
)

// Part is a file other than a skill or settings that a runtime loads.
type Part struct {
	driver.Part
	Runtime *Runtime

	reader *driver.PartReader
}

// Unread reports whether the file is meant as such a part, but is in a place where its runtime does not read it.
func (p Part) Unread() bool { return p.reader.Unread }

// Releases returns the plugins that a manifest or a marketplace declares, and that can be installed.
func (s *Site) Releases(part Part) []driver.Release {
	if part.reader.Releases == nil {
		return nil
	}
	return part.reader.Releases(&s.setup(part.Runtime).Setup, part.Part)
}

// Parts returns what a file is to each of the named runtimes. If none is named, it asks the runtimes that
// the file is written for.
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
			if plugin, ok := reader.Match(&s.setup(r).Setup, path); ok && (len(named) > 0 || !s.isKeptByAnother(r, path)) {
				parts = append(parts, Part{driver.Part{Kind: reader.Kind, Path: path, Plugin: plugin}, r, reader})
			}
		}
	}
	return parts
}

// IsPart reports whether any runtime reads a file as a part of one kind.
func (s *Site) IsPart(path string, kind driver.PartKind) bool {
	for _, r := range s.runtimes {
		for _, reader := range r.model.Parts {
			if reader.Kind != kind {
				continue
			}
			if _, ok := reader.Match(&s.setup(r).Setup, path); ok {
				return true
			}
		}
	}
	return false
}

// PartNotes returns all that a part's runtime has to say about it.
func (s *Site) PartNotes(part Part) (notes []driver.Note) {
	setup := &s.setup(part.Runtime).Setup
	if v := s.PartVerdict(part); v != nil {
		notes = v.Notes()
	}
	if amend := part.reader.Amend; amend != nil {
		for i := range notes {
			amend(setup, part.Part, &notes[i])
		}
	}
	if part.reader.Notes != nil {
		notes = append(notes, part.reader.Notes(setup, part.Part)...)
	}
	for i := range notes {
		if notes[i].Path == "" {
			notes[i].Path = part.Path
		}
	}
	return notes
}

// Plugin returns the folder of the plugin that contains the skill, or "".
func (s *Judged) Plugin() (dir string) {
	for _, v := range s.Verdicts {
		if src := v.draft.Source; src != nil && src.Plugin != "" {
			return src.Plugin
		}
	}
	return ""
}
