package engine

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

func (r *Runtime) newest() *driver.Model {
	if r.model.Older != nil {
		return r.model.Older.Newer
	}
	return r.model
}

// IsVersionOf reports whether two runtimes are the same program.
func (r *Runtime) IsVersionOf(other *Runtime) bool { return r.newest() == other.newest() }

// olderThan returns a runtime's older version, or nil.
func (all Runtimes) olderThan(newer *driver.Model) *Runtime {
	if i := slices.IndexFunc(all, func(other *Runtime) bool { return other.model != newer && other.newest() == newer }); i >= 0 {
		return all[i]
	}
	return nil
}

// runs reports whether a runtime is the version that the project uses. A runtime with only one version
// always is.
func (s *Site) runs(r *Runtime) bool {
	older := s.runtimes.olderThan(r.newest())
	if older == nil {
		return true
	}
	shown := s.setup(older).VersionsInUse
	if r == older {
		return shown.Older
	}
	return shown.Newer || !shown.Older
}

// Versions returns the runtimes without the versions that do not apply here. If one version is named, the
// project's files do not matter.
func (s *Site) Versions(all, named []*Runtime) []*Runtime {
	return slices.DeleteFunc(slices.Clone(all), func(r *Runtime) bool {
		if slices.ContainsFunc(named, r.IsVersionOf) {
			return !slices.Contains(named, r)
		}
		return !s.runs(r)
	})
}

// VersionNote says what an older version of a judge would do differently, if nothing
// shows which one is in use. Only the project's first such skill gets it.
func (s *Judged) VersionNote() (older *Runtime, note driver.Note, ok bool) {
	if !s.byPlace || s.Pending {
		return nil, driver.Note{}, false
	}
	for _, v := range s.Verdicts {
		res := v.resolution
		older = s.Site.runtimes.olderThan(v.Runtime.model)
		isInstalledHere := res != nil && res.extension == nil && res.site == s.Site
		if older == nil || !isInstalledHere || s.Site.setup(older).VersionsInUse != (driver.VersionsInUse{}) {
			continue
		}
		differs := func(d *draft) bool {
			return d.member.summary.older != nil && d.Loads() && d.Source.Layer == driver.ProjectLayer && files.Within(s.Site.Project, d.Path)
		}
		first := func() *draft { return res.drafts[slices.IndexFunc(res.drafts, differs)] }
		if differs(v.draft) && res.firstDiffering.Get(first) == v.draft {
			note = *v.draft.member.summary.older
			note.Rule, note.Path, note.Impact = rule.VersionDiffers, s.Path, driver.Advice
			note.Advice = message.New("Nothing here shows which version you run: name %s or %s under runtimes in .skillsp.yaml.",
				v.Runtime.Name, older.Name)
			return older, note, true
		}
	}
	return nil, driver.Note{}, false
}
