package engine

import (
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

// Older makes a runtime an older version of another. It judges only where it is
// named, or where the project shows it; then it takes the newer one's place.
type Older struct {
	Than *Runtime
	// Differs says what it would do differently with a file that the newer version
	// loads. It is asked of many files after each edit, so it has to be cheap.
	Differs func(newer *Reading) (Note, bool)
}

// Shown says which of two versions the files of a project show to be in use.
type Shown struct{ Older, Newer bool }

func (r *Runtime) newest() *Runtime {
	if r.model.Older != nil {
		return r.model.Older.Than
	}
	return r
}

// IsVersionOf reports whether two runtimes are the same program.
func (r *Runtime) IsVersionOf(other *Runtime) bool { return r.newest() == other.newest() }

// olderThan returns a runtime's older version, or nil.
func (all Runtimes) olderThan(r *Runtime) *Runtime {
	if i := slices.IndexFunc(all, func(other *Runtime) bool { return other != r && other.newest() == r }); i >= 0 {
		return all[i]
	}
	return nil
}

// runs reports whether a runtime is a version that the project calls for.
func (s *Site) runs(r *Runtime) bool {
	older := s.runtimes.olderThan(r.newest())
	if older == nil {
		return true
	}
	shown := s.setup(older).Shown
	if r == older {
		return shown.Older
	}
	return shown.Newer || !shown.Older
}

// Versions returns the runtimes without the versions that do not apply here.
// Where one version is named, the project's files have no say.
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
func (s *Skill) VersionNote() (older *Runtime, note Note, ok bool) {
	if !s.byPlace || s.Pending {
		return nil, Note{}, false
	}
	for _, v := range s.Verdicts {
		res := v.resolution
		if older = s.Site.runtimes.olderThan(v.Runtime); older == nil || res == nil || res.extension != nil || res.site != s.Site || s.Site.setup(older).Shown != (Shown{}) {
			continue
		}
		differs := func(d *Draft) (Note, bool) {
			if !d.Loads() || d.Source.Layer != ProjectLayer || !files.Within(s.Site.Project, d.Path) {
				return Note{}, false
			}
			return older.model.Older.Differs(d.Reading)
		}
		first := func() *Draft {
			return res.drafts[slices.IndexFunc(res.drafts, func(d *Draft) bool { _, ok := differs(d); return ok })]
		}
		if note, ok = differs(v.draft); ok && res.firstDiffering.Get(first) == v.draft {
			note.Rule, note.Path, note.Impact = rule.VersionDiffers, s.Path, Advice
			note.Advice = message.New("Nothing here shows which version you run: name %s or %s under runtimes in .skillsp.yaml.", v.Runtime.Name, older.Name)
			return older, note, true
		}
	}
	return nil, Note{}, false
}
