package engine

import (
	"slices"
	"sync"

	"skillsp/internal/memo"
	"skillsp/resolve/internal/driver"
)

// extension is a resolution with one more source, or one more plugin, that is not installed. A plugin is
// resolved as a whole, because it is installed as one and its skills share the budget. Any other file is
// resolved with only its competitors, so the time to judge many files stays linear.
type extension struct {
	main    *resolution
	index   *index
	sources []*driver.Source
	entire  memo.Cell[*resolution]

	mu    sync.Mutex
	parts map[int]*resolution // by member of index
}

func (res *resolution) with(src *driver.Source) *extension {
	sources := res.setup.wholePlugin(src)
	key := keyOf(sources[0])
	site := res.site
	extend := func(x *index) *extension { return &extension{main: res, index: x, sources: sources} }
	build := func() *index { return newIndex(res.setup.load(site.View, sources...)) }
	if sources[0].Uninstalled != "" && sources[0].Plugin == "" {
		return extend(build()) // a collection may have thousands, and nothing else asks for this one
	}
	update := func(old *index, changed []string) *index {
		next, _ := old.updated(res.setup, site.View, changed)
		return next
	}
	return res.extensions.Get(key, func(sourceKey) *extension {
		return extend(site.world.kept.indexes.Get(sourceAt{runtimeAt{res.setup.runtime, site.Launch}, key}, newLatest).Get(site.View, build, update))
	})
}

// part returns the resolution of one member of the extension and its competitors.
func (e *extension) part(number int) *resolution {
	if e.sources[0].Plugin != "" {
		return e.whole()
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if part := e.parts[number]; part != nil {
		return part
	}
	indexes := []*index{e.index, e.main.index}
	competitors := competitorsOf(e.index.members[number], indexes...)
	var members []*member
	for n, x := range indexes {
		for _, i := range competitors[n] {
			m := x.members[i]
			if x == e.index || !replaces(e.index.members[number].Source, m.Source) {
				members = append(members, m)
			}
		}
	}
	part := &resolution{table: e.main.setup.settle(e.main.site.View, members, true), site: e.main.site, extension: e}
	if e.parts == nil {
		e.parts = map[int]*resolution{}
	}
	for _, i := range competitors[0] {
		e.parts[i] = part
	}
	return part
}

// verdictAt returns the verdict on a file, or nil if the source does not contain it.
func (e *extension) verdictAt(path string) *Verdict {
	if i, ok := e.index.at(e.main.setup, path); ok {
		return e.part(i).verdictAt(path)
	}
	return nil
}

// whole returns the resolution of the extension's plugin together with all that is installed.
func (e *extension) whole() *resolution {
	return e.entire.Get(func() *resolution {
		setup, site := e.main.setup, e.main.site
		kept := site.world.kept.wholes.Get(sourceAt{runtimeAt{setup.runtime, site.Launch}, keyOf(e.sources[0])}, newLatest)
		return &resolution{table: site.current(kept, e.newTable), site: site, extension: e}
	})
}

// newTable returns the table of the extension's plugin together with all that is installed.
func (e *extension) newTable() *table {
	installed := unreplaced(e.main.members, e.sources)
	replacesNothing := len(installed) == len(e.main.members)
	if replacesNothing && e.main.setup.Capacity == nil {
		return e.main.extended(e.main.site.View, e.index.members)
	}
	return e.main.setup.settle(e.main.site.View, slices.Concat(e.index.members, installed), false)
}
