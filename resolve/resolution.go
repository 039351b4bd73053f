package resolve

import (
	"cmp"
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
	whole      Entry    // its entry before any budget, where only the listing can tell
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
	entries  func() map[string]Entry // of the listing, by path
}

func (s *Site) resolution(r *Runtime) *resolution {
	return s.resolutions.Get(r, func(*Runtime) *resolution {
		setup := s.setup(r)
		return setup.resolve(setup.load(setup.sources), setup.builtIns)
	})
}

// load reads the candidates of the sources, on every core.
func (s *setup) load(sources []*source) []*Verdict {
	var verdicts []*Verdict
	var found []candidate
	for _, src := range sources {
		label, candidates := s.label(src), src.candidates(s.View)
		found = append(found, candidates...)
		block := make([]Verdict, len(candidates))
		for i, c := range candidates {
			block[i] = Verdict{Runtime: s.runtime, Path: c.path, Source: label, standing: standing{source: src}}
			verdicts = append(verdicts, &block[i])
		}
	}
	parallel.Each(len(verdicts), func(i int) { verdicts[i].reading = s.read(found[i], verdicts[i].source.layer) })
	return verdicts
}

// resolve settles fresh verdicts together with copies of known ones.
func (s *setup) resolve(fresh, known []*Verdict) *resolution {
	res := &resolution{setup: s, verdicts: fresh, byPath: make(map[string]*Verdict, len(fresh)), byName: make(map[string][]*Verdict, len(fresh))}
	for _, old := range known {
		v := *old
		v.ShadowedBy, v.standing = nil, standing{reading: v.reading, source: v.source}
		res.verdicts = append(res.verdicts, &v)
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
	res.entries = sync.OnceValue(func() map[string]Entry {
		entries := map[string]Entry{}
		for _, entry := range res.listing().Entries {
			entries[entry.Path] = entry
		}
		return entries
	})
	res.listing = sync.OnceValue(func() Listing {
		listed := slices.DeleteFunc(slices.Clone(res.verdicts), func(v *Verdict) bool { return v.Status != Listed })
		listing := s.runtime.list(s, listed)
		listing.Runtime = s.runtime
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

// lastWins shadows, among the verdicts that contend, each one whose key a
// later one has too.
func lastWins(verdicts []*Verdict, contends func(*Verdict) bool, key func(*Verdict) string) {
	winners := make(map[string]*Verdict, len(verdicts))
	for _, v := range slices.Backward(verdicts) {
		if !contends(v) {
			continue
		}
		if winner := winners[key(v)]; winner == nil {
			winners[key(v)] = v
		} else if v.loads() {
			v.Status, v.ShadowedBy = Shadowed, winner
			v.Reason = cmp.Or(v.resolution.Show(winner.Path), "a built-in skill") + " takes its place"
		}
	}
}

// mergeByID is the usual precedence: the highest rank takes an ID, and a
// skipped file shadows nothing.
func mergeByID(verdicts []*Verdict) {
	lastWins(verdicts, (*Verdict).loads, func(v *Verdict) string { return v.ID })
}
