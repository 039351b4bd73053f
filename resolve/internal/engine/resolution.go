package engine

import (
	"sync"
	"sync/atomic"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// resolution is a table as one world sees it. It makes each verdict once, when it is asked for.
type resolution struct {
	*table
	site           *Site
	extension      *extension // of which it is a part, or nil
	made           memo.Table[*draft, *Verdict]
	extensions     memo.Table[sourceKey, *extension]
	listed         memo.Cell[Listing]
	names          memo.Cell[skillNames]
	firstDiffering memo.Cell[*draft]
	speakers       memo.Table[skillSet, *draft]
	pluginsByName  memo.Table[*driver.PluginSet, map[string][]int]
	overruns       memo.Table[skillSet, driver.Note]
}

// resolution returns what a runtime makes of the skills that are installed here.
func (s *Site) resolution(r *Runtime) *resolution {
	return s.resolutions.Get(r, func(*Runtime) *resolution {
		last := new(atomic.Pointer[table])
		if s.world.only == "" {
			last = s.world.kept.tables.Get(runtimeAt{r, s.Launch}, newPointer)
		}
		t := last.Load()
		if t != nil {
			t = t.updated(s.View)
		} else {
			setup := s.setup(r)
			members := setup.load(s.world, setup.Sources...)
			if chosen := s.chosenSources(setup); chosen != nil {
				members = append(setup.load(s.world, chosen...), unreplaced(members, chosen)...)
			}
			for _, m := range setup.BuiltIns {
				members = append(members, setup.memberOf(m.Source, m.Reading))
			}
			t = setup.settle(newIndex(s.View, members), false)
		}
		last.Store(t)
		return &resolution{table: t, site: s}
	})
}

// verdictAt returns the verdict on a file, or nil if the table does not hold it.
func (res *resolution) verdictAt(path string) *Verdict {
	if i, ok := res.at(res.setup, path); ok {
		return res.verdict(res.drafts[i])
	}
	return nil
}

// verdicts returns all, by rising rank; rivals stand as their merge has sorted them.
func (res *resolution) verdicts() []*Verdict {
	all := make([]*Verdict, len(res.drafts))
	taken := map[*group]int{}
	for i, d := range res.drafts {
		if g := d.group; g != nil {
			d = g.drafts[taken[g]]
			taken[g]++
		}
		all[i] = res.verdict(d)
	}
	return all
}

func (res *resolution) verdict(d *draft) *Verdict {
	if d == nil {
		return nil
	}
	return res.made.Get(d, func(*draft) *Verdict {
		v := d.verdict(res.setup.label(d.Source))
		v.resolution = res
		v.ShadowedBy = res.verdict(d.winner())
		v.SameAs = res.verdict(d.original())
		if v.SameAs != nil {
			v.Status = v.SameAs.Status
			same := message.New("it is the same file as %s, and counts once", res.site.PathOf(v.SameAs.Path))
			v.Reason = message.Clauses(same, v.SameAs.Reason)
		} else if res.omits(d) {
			v.Status = driver.Hidden
			v.Reason = shortfall(res.fitted().Budget)
		}
		return v
	})
}

func (d *draft) verdict(source message.Message) *Verdict {
	return &Verdict{
		Runtime: d.setup.runtime.program(), Path: d.Path, ID: d.ID, Source: source, Status: d.Status, Reason: d.Reason,
		Approval: d.Approval, Description: d.Reading.Description, draft: d,
	}
}

// extension is a resolution with one more source, or one more plugin, which is
// not installed. A plugin is settled whole, since it is installed as one and shares
// the budget. Any other file is settled with its rivals alone, so judging many stays linear.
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
	world := res.site.world
	return res.extensions.Get(key, func(sourceKey) *extension {
		last := new(atomic.Pointer[index])
		if src.Uninstalled == "" && world.only == "" {
			last = world.kept.indexes.Get(sourceAt{runtimeAt{res.setup.runtime, res.site.Launch}, key}, newPointer)
		}
		x := last.Load()
		if x != nil {
			x, _ = x.updated(res.setup, world.view)
		} else {
			x = newIndex(world.view, res.setup.load(world, sources...))
		}
		last.Store(x)
		return &extension{main: res, index: x, sources: sources, parts: map[int]*resolution{}}
	})
}

// part returns the resolution of one member of the extension and its rivals.
func (e *extension) part(number int) *resolution {
	if e.sources[0].Plugin != "" && e.main.site.world.only == "" {
		return e.whole()
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if part := e.parts[number]; part != nil {
		return part
	}
	indexes := []*index{e.index, e.main.index}
	rivals := rivalsOf(e.index.members[number], indexes...)
	var members []*member
	for n, x := range indexes {
		for _, i := range rivals[n] {
			m := x.members[i]
			if x == e.index || !replaces(e.index.members[number].Source, m.Source) {
				members = append(members, m)
			}
		}
	}
	part := &resolution{table: e.main.setup.settle(newIndex(e.index.view, members), true), site: e.main.site, extension: e}
	for _, i := range rivals[0] {
		e.parts[i] = part
	}
	return part
}

// verdictAt returns the verdict on a file, or nil if the source does not hold it.
func (e *extension) verdictAt(path string) *Verdict {
	if i, ok := e.index.at(e.main.setup, path); ok {
		return e.part(i).verdictAt(path)
	}
	return nil
}
