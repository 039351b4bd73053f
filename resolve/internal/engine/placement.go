package engine

import (
	"hash/maphash"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
)

// judge finds the source through which one runtime gets a file, and gives the verdict there.
type judge struct {
	site  *Site
	setup *setup
	view  *files.View
	alone bool // it reads no other skill
}

func (s *Site) judgeFor(r *Runtime) judge { return judge{site: s, setup: s.setup(r), view: s.View} }

func (s *Site) verdict(r *Runtime, path string) *Verdict { return s.judgeFor(r).verdict(path) }

func (j judge) verdict(path string) *Verdict {
	s, setup, r := j.site, j.setup, j.setup.runtime
	if v := j.installed(path); v != nil {
		return v
	}
	at, placed := s.runtimes.placeOf(path)
	// A source counts only if no known folder is nearer to the file.
	isNearest := func(src *driver.Source) bool { return src != nil && (!placed || len(src.Dir) >= len(at.Dir)) }
	if src := setup.sourceOf(path); isNearest(src) {
		return j.refused(src, path)
	}
	if !placed && r.Scans() && s.isKeptByAnother(r, path) {
		return j.elsewhere(path)
	}
	var src *driver.Source
	if setup.Adopt != nil {
		src = setup.Adopt(path)
	}
	neighbour, misplaced := s.runtimes.misplacedIn(path)
	switch {
	case isNearest(src):
	case !r.Scans():
		src = setup.asInstalled(path) // it has no folders, so it takes a skill from anywhere
	case placed && s.readsPlace(r, at) && at.Base != s.Launch:
		j.site = s.world.Site(at.Base)
		j.setup = j.site.setup(r)
		return j.verdict(path)
	case misplaced && !placed && neighbour.Folder == r.model.Folder:
		return j.misplaced(path, neighbour)
	case placed || s.sourceOwner(path) != nil:
		return j.elsewhere(path)
	default:
		src = setup.asInstalled(path)
	}
	if v := j.added(src, path); v != nil {
		return v
	}
	return j.refused(src, path)
}

// installed returns the verdict on a file in one of the runtime's own sources, or nil.
func (j judge) installed(path string) *Verdict {
	if !j.alone {
		return j.site.resolution(j.setup.runtime).verdictAt(path)
	}
	var sources []*driver.Source
	for dir := range files.Upward(path) {
		sources = append(sources, j.setup.sourcesAt[dir]...)
	}
	return j.pending(sources, path)
}

// added returns the verdict on a file if one more source is installed, or nil if that does not contain the file.
func (j judge) added(src *driver.Source, path string) *Verdict {
	if j.alone {
		return j.pending(j.setup.wholePlugin(src), path)
	}
	return j.site.resolution(j.setup.runtime).with(src).verdictAt(path)
}

// pending returns the verdict that follows from a file alone, in the highest source that contains it, or nil.
func (j judge) pending(sources []*driver.Source, path string) *Verdict {
	var highest *driver.Source
	var candidate driver.Candidate
	for _, src := range sources {
		if found := candidatesToward(src, j.view, path); len(found) > 0 && (highest == nil || src.Rank >= highest.Rank) {
			highest, candidate = src, found[0]
		}
	}
	if highest == nil {
		return nil
	}
	candidate.Path = path // one copy of the string is enough
	d := j.setup.draftOf(j.view, j.setup.memberOf(highest, j.setup.summaryOf(j.view, candidate, nil, highest.Layer), nil), 0)
	v := d.verdict(j.view, j.setup.label(highest))
	v.pending = true
	return v
}

// isOpened reports whether the runtime opens the file.
func (v *Verdict) isOpened() bool { return v.draft.Source != nil }

// Placement says how the runtimes get a skill: who judges it, in which kind of source, and under which ID.
// The text and the placement decide the skill's TextNotes, and all else that needs no other skill.
type Placement struct {
	digest uint64
	chosen uint32 // a bit for each runtime that judges it because of its place; none if they are named
}

var placementSeed = maphash.MakeSeed()

// Placement returns the placement of the skill.
func (s *Judged) Placement() Placement {
	type place struct {
		setup              *setup
		id, plugin, stem   string
		layer              driver.Layer
		installed, foreign bool
	}
	var chosen uint32
	var hash maphash.Hash
	hash.SetSeed(placementSeed)
	for _, v := range s.Verdicts {
		at := place{setup: v.draft.setup, id: v.ID, stem: v.draft.Summary.Stem, layer: v.draft.Summary.Layer, installed: v.Installed(), foreign: v.foreign}
		if v.isOpened() {
			at.plugin = v.draft.Source.Plugin
		}
		maphash.WriteComparable(&hash, at)
		if s.byPlace {
			chosen |= 1 << v.Runtime.number
		}
	}
	return Placement{hash.Sum64(), chosen}
}
