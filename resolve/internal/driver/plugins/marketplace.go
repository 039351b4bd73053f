package plugins

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
)

// Marketplace is a list of plugins.
type Marketplace struct {
	*File
	Dir string // where its paths start

	format  *Format
	own     bool
	entries map[string]*Entry // the first for each folder
	folders map[string]string // the first for each name
}

// Entry is what a marketplace says about a plugin in its own repository.
type Entry struct {
	Marketplace *Marketplace
	Node        *tree.Node

	refusal *driver.Exclusion
}

// marketplacesAt returns the marketplaces in dir and above it, the nearest first.
func (f *Format) marketplacesAt(s *driver.Setup, dir string) []*Marketplace {
	if f.Marketplaces == nil {
		return nil
	}
	return f.found(s).marketplacesAbove.Get(dir, func(string) (all []*Marketplace) {
		if outer := folders.Outer(s.Machine, dir); outer != "" {
			all = f.marketplacesAt(s, outer)
		}
		if m := f.marketplaceIn(s, dir); m != nil {
			return append([]*Marketplace{m}, all...)
		}
		return all
	})
}

// marketplaceIn returns the marketplace whose paths start in dir, or nil.
func (f *Format) marketplaceIn(s *driver.Setup, dir string) *Marketplace {
	first := slices.IndexFunc(f.Marketplaces, func(at Location) bool { return at.In(s, dir) })
	if first < 0 {
		return nil
	}
	return f.found(s).marketplaces.Get(dir, func(string) *Marketplace {
		at := f.Marketplaces[first]
		file := readFile(s, f, filepath.Join(dir, at.Path), message.New("refuse this marketplace"))
		m := &Marketplace{File: file, Dir: dir, format: f, own: at.Own, entries: map[string]*Entry{}, folders: map[string]string{}}
		if m.Root != nil {
			f.Entries(m)
		}
		return m
	})
}

func (f *Format) entryFor(s *driver.Setup, dir string) *Entry {
	for _, m := range f.marketplacesAt(s, dir) {
		if e := m.entries[dir]; e != nil {
			return e
		}
	}
	return nil
}

// Listed returns the entries that have a name and a source. Any other entry makes the runtime refuse the marketplace.
func (m *Marketplace) Listed() (entries []*tree.Node) {
	list := m.Root.Get("plugins")
	if list != nil && !list.Is(tree.List) && !list.Is(tree.Null) {
		m.Refuse(list.Span, driver.Note{Cause: message.New("plugins is %s, not a list", list.Kind.Message())})
	}
	for _, entry := range list.Elements() {
		if m.Require(entry, message.New("this entry"), "name", "source") {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Add records an entry whose source names dir. It returns nil if that is not a folder, or clearly not the plugin's.
func (m *Marketplace) Add(entry, source *tree.Node, dir string) *Entry {
	if !m.View.IsFolder(dir) {
		m.NotePath(source, driver.Note{
			Effect: refusesPlugin, Cause: message.New("%s is not a folder", text.Quote(source.Text)),
			Advice: message.New("Correct the path, or remove the entry."),
		})
		return nil
	}
	if m.noteEmptySource(entry, source, dir) {
		return nil
	}
	e := &Entry{Marketplace: m, Node: entry}
	m.entries[dir] = cmp.Or(m.entries[dir], e)
	name := entry.Get("name").Str()
	m.folders[name] = cmp.Or(m.folders[name], dir)
	return e
}

var refusesPlugin = message.New("refuse to install this plugin")

// Refuse records a problem in a path that fails the install of this plugin alone.
func (e *Entry) Refuse(path *tree.Node, n driver.Note) {
	n.Effect = refusesPlugin
	e.Marketplace.NotePath(path, n)
	e.refusal = cmp.Or(e.refusal, e.Marketplace.refusal(path.Span, n.Cause))
}
