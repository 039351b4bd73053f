package engine

import (
	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
)

// resolution is a table as one world sees it. It makes a verdict when it is asked for.
type resolution struct {
	*table
	site           *Site
	extension      *extension                   // the extension of which it is a part, or nil
	competing      memo.Table[*draft, *Verdict] // these refer to each other, so each is made once
	extensions     memo.Table[sourceKey, *extension]
	listed         memo.Cell[Listing]
	overBudget     memo.Cell[message.Message]
	names          memo.Cell[skillNames]
	firstDiffering memo.Cell[*draft]
	carriers       memo.Table[skillSet, *draft]
	pluginsByName  memo.Table[*driver.PluginSet, map[string][]int]
	pluginParts    memo.Table[*driver.Namespace, *pluginParts]
	partsByWord    memo.Table[any, map[string][]Callable] // by namespace or neighbourhood
	fileNames      memo.Table[scanKey, map[string]bool]
	overruns       memo.Table[skillSet, driver.Note]
}

// resolution returns what a runtime makes of the skills that are installed here.
func (s *Site) resolution(r *Runtime) *resolution {
	return s.resolutions.Get(r, func(*Runtime) *resolution {
		setup := s.setup(r)
		build := func() *table { return setup.settle(s.View, s.installedMembers(setup), false) }
		return &resolution{table: s.current(s.world.kept.tables.Get(runtimeAt{r, s.Launch}, newLatest), build), site: s}
	})
}

// current returns a kept table as it is in the site's view.
func (s *Site) current(kept *incremental.Latest[*table], build func() *table) *table {
	return kept.Get(s.View, build, func(old *table, changed []string) *table { return old.updated(s.View, changed) })
}

func (s *Site) installedMembers(setup *setup) []*member {
	members := setup.load(s.View, setup.Sources...)
	if chosen := s.chosenSources(setup); chosen != nil {
		members = append(setup.load(s.View, chosen...), unreplaced(members, chosen)...)
	}
	for _, m := range setup.builtIns() {
		members = append(members, setup.memberOf(m.Source, &summary{Summary: *m.Summary}, nil))
	}
	return members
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
	switch {
	case d == nil:
		return nil
	case d.group == nil:
		return res.newVerdict(d)
	default:
		return res.competing.Get(d, res.newVerdict)
	}
}

func (res *resolution) newVerdict(d *draft) *Verdict {
	v := d.verdict(res.site.View, res.setup.label(d.Source))
	v.resolution = res
	v.ShadowedBy = res.verdict(d.winner())
	v.SameAs = res.verdict(d.original())
	if v.SameAs != nil {
		v.Status = v.SameAs.Status
		same := message.New("it is the same file as %s, and counts once", res.site.PathOf(v.SameAs.Path))
		v.Reason = message.Clauses(same, v.SameAs.Reason)
	} else if res.omits(d) {
		v.Status = driver.Hidden
		v.Reason = res.shortfall()
	}
	return v
}

func (d *draft) verdict(view *files.View, source message.Message) *Verdict {
	return &Verdict{
		Runtime: d.setup.runtime.program(), Path: d.Path, ID: d.ID, Source: source, Status: d.Status, Reason: d.Reason,
		Approval: d.Approval, Description: d.Summary.Description, draft: d, view: view,
	}
}
