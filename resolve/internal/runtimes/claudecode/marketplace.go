package claudecode

import (
	"slices"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
)

// marketplace is a marketplace.json, with its plugins that are in local folders.
type marketplace struct {
	*checker
	dir     string
	entries map[string]*checker // by name; if two have the same name, the first
	nodes   map[string]*tree.Node
	plugins []*plugin
	byDir   map[string][]*plugin
	byName  map[string]*plugin // by the entry's name
}

type marketplaceKey string

// marketplaceAt returns the marketplace in a folder. Its path is "" if there is none.
func marketplaceAt(s *driver.Setup, dir string) *marketplace {
	return memo.Of(&s.Derived, marketplaceKey(dir), func() *marketplace {
		f := readJSON(s, dir, marketplaceName, message.New("refuse this marketplace"))
		m := &marketplace{checker: f, dir: dir}
		if f.Root == nil {
			return m
		}
		m.entries, m.nodes = map[string]*checker{}, map[string]*tree.Node{}
		m.byDir, m.byName = map[string][]*plugin{}, map[string]*plugin{}
		f.checkFields(f.Root, marketplaceFields, false)
		m.checkName()
		for _, entry := range f.Root.Get("plugins").Elements() {
			m.addEntry(entry)
		}
		m.checkDependencies()
		return m
	})
}

func marketplaceNotes(s *driver.Setup, part driver.Part) []driver.Note {
	dir, _ := describedBy(part.Path, marketplaceName)
	m := marketplaceAt(s, dir)
	notes := slices.Clone(m.notes)
	for _, p := range m.plugins {
		if p.unmet != nil && p.unmet.Path == m.Path {
			notes = append(notes, *p.unmet)
		}
		notes = append(notes, p.entryHooks(s, false).Notes...)
		// A manifest would have these notes itself.
		if p.manifest.Path == "" && m.byDir[p.dir][0] == p {
			f := &checker{File: m.File}
			f.checkMisplaced(p.dir, p.entry.Get("source").Span)
			notes = append(notes, f.notes...)
		}
	}
	return append(notes, m.unlisted()...)
}
