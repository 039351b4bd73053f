package engine

import (
	"cmp"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/internal/memo"
	"skillsp/resolve/internal/driver"
	"skillsp/schema"
)

// World is one view of the files on one host. It remembers each resolution,
// and is safe for concurrent use.
type World struct {
	view       *files.View
	host       *driver.Host
	runtimes   Runtimes
	vocabulary *schema.Vocabulary
	kept       *kept
	chosen     func(*Site) []Plugin // set by WithInstalledPlugins, and not passed to the next world
	sites      memo.Table[string, *Site]
}

// kept is what successive worlds share while the setups stay valid.
type kept struct {
	setups  memo.Table[runtimeAt, *setup]
	read    memo.Table[string, bool]                           // the real paths of the files that the setups have read
	folders memo.Table[string, map[string]bool]                // the setups' sources of skills, by launch folder
	tables  memo.Table[runtimeAt, *incremental.Latest[*table]] // the last that any of the worlds made
	indexes memo.Table[sourceAt, *incremental.Latest[*index]]  // the same, for sources that are not installed
	wholes  memo.Table[sourceAt, *incremental.Latest[*table]]  // the same, for such a plugin with all that is installed

	arrivals memo.Table[string, []Arrival] // by the copies
}

type runtimeAt struct {
	runtime *Runtime
	launch  string
}

type sourceAt struct {
	runtimeAt
	sourceKey
}

func newLatest[K comparable, V any](K) *incremental.Latest[V] { return new(incremental.Latest[V]) }

// NewWorld returns a world of the given runtimes, in which nothing has been resolved yet.
func NewWorld(view *files.View, host driver.Host, runtimes Runtimes, vocabulary *schema.Vocabulary) *World {
	return &World{view: view, host: &host, runtimes: runtimes, vocabulary: vocabulary, kept: new(kept)}
}

// Next returns the world of a later view on the same host, and resolves again only what depends on the changed
// files. The views may differ only in the text of Markdown, and of files that no runtime reads.
func (w *World) Next(view *files.View) *World {
	return &World{view: view, host: w.host, runtimes: w.runtimes, vocabulary: w.vocabulary, kept: w.kept}
}

// HasRead reports whether the setup of some runtime has read the file at a real path.
func (w *World) HasRead(path string) bool { return w.kept.read.Has(path) }

// Site returns the site of a launch folder.
func (w *World) Site(launch string) *Site {
	return w.sites.Get(launch, func(string) *Site {
		project := cmp.Or(w.view.GitRoot(launch), launch)
		at := driver.Machine{View: w.view, Launch: launch, Project: project, Host: w.host, Vocabulary: w.vocabulary}
		setups := make([]memo.Cell[*setup], len(w.runtimes))
		return &Site{View: at.View, Launch: launch, Project: at.Project, machine: at, world: w, runtimes: w.runtimes, setups: setups}
	})
}

// UnreadCount estimates how many skill files the runtimes have yet to read before
// a Pending skill has its real verdicts.
func (s *Judged) UnreadCount() (count int) {
	kept := s.Site.world.kept
	for _, v := range s.Verdicts {
		at := runtimeAt{v.Runtime, v.draft.setup.Launch}
		sources := v.draft.setup.Sources
		if kept.tables.Get(at, newLatest).IsBuilt() {
			sources = nil
		}
		if v.Installed() && !slices.Contains(v.draft.setup.sourcesAt[v.draft.Source.Dir], v.draft.Source) {
			key := keyOf(v.draft.setup.wholePlugin(v.draft.Source)[0])
			if !kept.indexes.Get(sourceAt{at, key}, newLatest).IsBuilt() {
				sources = append(slices.Clone(sources), v.draft.Source)
			}
		}
		for _, src := range sources {
			if src.Remote == nil && s.Site.View.IsFolder(src.Dir) {
				entries, _ := s.Site.View.List(src.Dir)
				count += len(entries)
			}
		}
	}
	return count
}

// sourceKey is equal for two sources that contain the same files and give them the same verdicts.
type sourceKey struct {
	driver.Source
	exclusion driver.Exclusion
}

func keyOf(src *driver.Source) sourceKey {
	key := sourceKey{Source: *src}
	key.Exclusion = nil
	if src.Exclusion != nil {
		key.exclusion = *src.Exclusion
	}
	return key
}
