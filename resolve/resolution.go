package resolve

import (
	"slices"
	"strings"
	"sync"

	"skillsp/internal/memo"
	"skillsp/internal/parallel"
)

// standing is the part of a verdict that only this package reads.
type standing struct {
	reading    *reading
	source     *source
	resolution *resolution
	foreign    bool     // the file lies where only other runtimes look
	notes      []Note   // from its place and from settings
	rulings    []string // each setting that bears on it, in words
	refused    bool     // a call is denied
	activated  bool     // a touched file has brought it in after the start
	position   int      // of its entry in the listing, counted from 1
	whole      *Entry   // its entry before any budget, where only the listing can tell
}

func (v *Verdict) loads() bool { return v.Status == Listed || v.Status == Hidden }

// resolution is what one runtime makes of a set of sources.
type resolution struct {
	*setup
	verdicts []*Verdict // by rising rank
	byPath   map[string]*Verdict
	byName   map[string][]*Verdict // by ID and by stem, in lower case
	extended memo.Table[source, *resolution]
	partial  bool // it holds one source and its rivals, so its listing means nothing
	listing  func() Listing
}

func (s *Site) resolution(r *Runtime) *resolution {
	return s.resolutions.Get(r, func(*Runtime) *resolution {
		setup := s.setup(r)
		return setup.resolve(setup.load(setup.sources), setup.builtIns)
	})
}

// load returns a fresh verdict for each candidate of the sources.
func (s *setup) load(sources []*source) (verdicts []*Verdict) {
	for _, src := range sources {
		label, readings := s.label(src), s.readings(src)
		block := make([]Verdict, len(readings))
		verdicts = slices.Grow(verdicts, len(block))
		for i, r := range readings {
			if r.buffered {
				r = s.read(r.candidate, src.layer)
			}
			block[i] = Verdict{Runtime: s.runtime, Path: r.path, Source: label, standing: standing{source: src, reading: r}}
			verdicts = append(verdicts, &block[i])
		}
	}
	return verdicts
}

type readingsKey struct {
	scanKey
	runtime *Runtime
	layer   layer
}

// readings reads the candidates of a source, on every core. Those of buffers may be out of date.
func (s *setup) readings(src *source) []*reading {
	read := func() []*reading {
		candidates := src.candidates(s.View)
		readings := make([]*reading, len(candidates))
		parallel.Each(len(readings), func(i int) { readings[i] = s.read(candidates[i], src.layer) })
		return readings
	}
	if src.remote != nil || src.guest != "" {
		return read()
	}
	return memo.Of(s.View.Layout, readingsKey{scanKey{src.dir, src.shape}, s.runtime, src.layer}, read)
}

// resolve settles fresh verdicts together with copies of known ones.
func (s *setup) resolve(fresh, known []*Verdict) *resolution {
	res := &resolution{setup: s, verdicts: fresh, byPath: make(map[string]*Verdict, len(fresh)), byName: make(map[string][]*Verdict, len(fresh))}
	for _, old := range known {
		res.verdicts = append(res.verdicts, &Verdict{Runtime: old.Runtime, Path: old.Path, Source: old.Source, standing: standing{reading: old.reading, source: old.source}})
	}
	slices.SortStableFunc(res.verdicts, func(a, b *Verdict) int { return a.source.rank - b.source.rank })
	for _, v := range res.verdicts {
		r := v.reading
		v.ID, v.Status, v.Reason, v.Description, v.Approval = v.source.prefix+r.id, r.status, r.reason, r.description, r.approval
		if v.resolution = res; v.Path != "" {
			res.byPath[v.Path] = v
		}
		if barred := v.source.bar; barred != nil {
			v.Status, v.Reason = Skipped, v.ruled(barred.by, barred.verb, skipEffect)
		}
		id := strings.ToLower(v.ID)
		res.byName[id] = append(res.byName[id], v)
		if stem := strings.ToLower(v.reading.stem); stem != id && stem != "" {
			res.byName[stem] = append(res.byName[stem], v)
		}
	}
	res.listing = sync.OnceValue(func() Listing {
		listed := slices.DeleteFunc(slices.Clone(res.verdicts), func(v *Verdict) bool { return v.Status != Listed })
		listing := s.runtime.list(s, listed)
		listing.Runtime = s.runtime
		for i, entry := range listing.Entries {
			if v := res.byPath[entry.Path]; v != nil {
				v.position = i + 1
			}
		}
		return listing
	})
	s.runtime.merge(res.verdicts)
	for _, v := range res.verdicts {
		if s.govern != nil && v.loads() {
			s.govern(v)
		}
	}
	return res
}

// rename gives a skill an ID that its own file does not tell. It is for a runtime's merge.
func (v *Verdict) rename(id string) {
	if v.ID = id; !slices.Contains(v.resolution.namesakes(id), v) {
		v.resolution.byName[strings.ToLower(id)] = append(v.resolution.namesakes(id), v)
	}
}

func (res *resolution) namesakes(name string) []*Verdict { return res.byName[strings.ToLower(name)] }

// with resolves one more source. Only the skills that could collide with it
// take part, so judging many guests stays linear.
func (res *resolution) with(src *source) *resolution {
	return res.extended.Get(*src, func(source) *resolution {
		fresh := res.load([]*source{src})
		var rivals []*Verdict
		for _, v := range fresh {
			for _, rival := range slices.Concat(res.namesakes(src.prefix+v.reading.id), res.namesakes(v.reading.stem)) {
				if !slices.Contains(rivals, rival) {
					rivals = append(rivals, rival)
				}
			}
		}
		extended := res.resolve(fresh, rivals)
		extended.partial = true
		return extended
	})
}
