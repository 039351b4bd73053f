package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"skillsp/internal/files"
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
	only       string               // if set, the one skill file that is read
	chosen     func(*Site) []Plugin // set by WithInstalledPlugins, and not passed to the next world
	sites      memo.Table[string, *Site]
}

// kept is what successive worlds share while their files differ only in the text of Markdown.
type kept struct {
	setups  memo.Table[runtimeAt, *setup]
	folders memo.Table[string, map[string]bool]           // the setups' sources of skills, by launch folder
	tables  memo.Table[runtimeAt, *atomic.Pointer[table]] // the last that any of the worlds made
	indexes memo.Table[sourceAt, *atomic.Pointer[index]]  // the same, for sources that are not installed
	wholes  memo.Table[sourceAt, *atomic.Pointer[table]]  // the same, for such a plugin with all that is installed
}

type runtimeAt struct {
	runtime *Runtime
	launch  string
}

type sourceAt struct {
	runtimeAt
	sourceKey
}

func newPointer[K comparable, V any](K) *atomic.Pointer[V] { return new(atomic.Pointer[V]) }

// NewWorld returns a world of the given runtimes, in which nothing has been resolved yet.
func NewWorld(view *files.View, host driver.Host, runtimes Runtimes, vocabulary *schema.Vocabulary) *World {
	return &World{view: view, host: &host, runtimes: runtimes, vocabulary: vocabulary, kept: new(kept)}
}

// Next returns the world of a later view on the same host. If only the text of
// Markdown files has changed, it resolves again only what depends on them.
func (w *World) Next(view *files.View) *World {
	next := &World{view: view, host: w.host, runtimes: w.runtimes, vocabulary: w.vocabulary, kept: w.kept}
	isOther := func(path string) bool { return !strings.EqualFold(filepath.Ext(path), ".md") }
	if changed, ok := view.Changed(w.view); !ok || slices.ContainsFunc(changed, isOther) {
		next.kept = new(kept)
	}
	return next
}

// WithOnlySkill returns a world that reads no skill file but one. That skill is Pending there.
func (w *World) WithOnlySkill(path string) *World {
	return &World{view: w.view, host: w.host, runtimes: w.runtimes, vocabulary: w.vocabulary, kept: w.kept, only: path}
}

// Site returns the site of a launch folder.
func (w *World) Site(launch string) *Site {
	return w.sites.Get(launch, func(string) *Site {
		project := cmp.Or(w.view.GitRoot(launch), launch)
		at := driver.Machine{View: w.view, Launch: launch, Project: project, Host: w.host, Vocabulary: w.vocabulary}
		return &Site{View: at.View, Launch: launch, Project: at.Project, machine: at, world: w, runtimes: w.runtimes}
	})
}

// UnreadCount estimates how many skill files the runtimes have yet to read before
// a Pending skill has its real verdicts.
func (s *Skill) UnreadCount() (count int) {
	kept := s.Site.world.kept
	for _, v := range s.Verdicts {
		at := runtimeAt{v.Runtime, v.draft.setup.Launch}
		sources := v.draft.setup.Sources
		if kept.tables.Get(at, newPointer).Load() != nil {
			sources = nil
		}
		if v.Installed() && v.resolution.extension != nil {
			key := keyOf(v.draft.setup.wholePlugin(v.draft.Source)[0])
			if kept.indexes.Get(sourceAt{at, key}, newPointer).Load() == nil {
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
