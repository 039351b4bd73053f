package engine

import (
	"sync/atomic"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// resolution is a table as one world sees it. It makes each verdict once, when it is asked for.
type resolution struct {
	*table
	site           *Site
	extension      *extension // the extension of which it is a part, or nil
	made           memo.Table[*draft, *Verdict]
	extensions     memo.Table[sourceKey, *extension]
	listed         memo.Cell[Listing]
	names          memo.Cell[skillNames]
	firstDiffering memo.Cell[*draft]
	carriers       memo.Table[skillSet, *draft]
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
			for _, m := range setup.builtIns() {
				members = append(members, setup.memberOf(m.Source, m.Reading))
			}
			t = setup.settle(newIndex(s.View, members), false)
		}
		last.Store(t)
		return &resolution{table: t, site: s}
	})
}

// verdictAt returns the verdict on a file, or nil if the table does not contain it.
func (res *resolution) verdictAt(path string) *Verdict {
	if i, ok := res.at(res.setup, path); ok {
		return res.verdict(res.drafts[i])
	}
	return nil
}

// verdicts returns all verdicts, by rising rank. Competing skills are in the order in which the runtime's
// merge has put them.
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
