package history

import (
	"cmp"
	"path/filepath"
	"slices"

	"skillsp/analysis/references"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/resolve"
)

// Removed returns the names that called a skill, a command or a subagent of the repository at the revision, and call
// nothing in a later snapshot. Outside the given paths, it looks only at the files that are gone, unless a
// manifest has changed.
func (p *Past) Removed(now *workspace.Snapshot, paths []string) references.Removed {
	hasChanged := func(path string) bool {
		isChecked := slices.ContainsFunc(paths, func(dir string) bool { return files.Within(dir, path) })
		return !now.View.IsFile(path) || isChecked && now.View.Version(path) != p.View.Version(path)
	}
	top := []string{cmp.Or(p.top, p.realTop)}
	removed := references.Removed{}
	subjects := workspace.Scope{Snapshot: p.Snapshot, Dirs: top}.Subjects()
	// A manifest or a marketplace gives files their prefix, and decides which of them load.
	pluginsChanged := slices.ContainsFunc(subjects, func(path string) bool {
		return filepath.Ext(path) == ".json" && now.View.Version(path) != p.View.Version(path) && len(p.Parts(path)) > 0
	})
	for _, path := range subjects {
		if filepath.Ext(path) != ".md" || !pluginsChanged && !hasChanged(path) {
			continue
		}
		current := p.CurrentPath(path)
		if isBroken(now, current) {
			continue // the error that says so comes first
		}
		present := namesOf(now, current)
		gone := references.Gone{Path: path}
		if present != nil {
			gone.NewName = present[0].ID // the whole ID, because a plugin's part may not be callable without its prefix
		}
		for _, name := range namesOf(p.Snapshot, path) {
			if !slices.Contains(present, name) && !isBuiltIn(now.Site(path), name) {
				removed[name] = gone
			}
		}
	}
	if len(removed) == 0 {
		return nil
	}
	for _, path := range (workspace.Scope{Snapshot: now, Dirs: top}).Subjects() {
		for _, name := range namesOf(now, path) {
			removed.Keep(name)
		}
	}
	return removed
}

// verdictsOn returns the verdicts on a skill, a command or a subagent, and whether it is a subagent.
func verdictsOn(s *workspace.Snapshot, path string) (verdicts []*resolve.Verdict, subagent bool) {
	if filepath.Ext(path) != ".md" || !s.View.IsFile(path) {
		return nil, false
	}
	if judged, ok := s.Judged(path); ok {
		verdicts = slices.Clone(judged.Verdicts)
	}
	for _, part := range s.Parts(path) {
		if v := s.Site(path).PartVerdict(part); v != nil {
			verdicts, subagent = append(verdicts, v), part.Kind == resolve.Subagent
		}
	}
	return verdicts, subagent
}

// isBroken reports whether a file is there, but no runtime loads it.
func isBroken(s *workspace.Snapshot, path string) bool {
	verdicts, _ := verdictsOn(s, path)
	return verdicts != nil && !slices.ContainsFunc(verdicts, func(v *resolve.Verdict) bool { return v.Status != resolve.Skipped })
}

// namesOf returns all the words that call a skill, a command or a subagent, with and without a plugin's prefix.
func namesOf(s *workspace.Snapshot, path string) (names []references.Name) {
	verdicts, subagent := verdictsOn(s, path)
	for _, v := range verdicts {
		prefix, bare := workspace.SplitID(v.ID)
		written := resolve.WrittenName(s.View, path)
		for _, id := range []string{v.ID, bare, prefix + cmp.Or(written, bare), written} {
			if id != "" {
				names = append(names, references.Name{ID: id, Subagent: subagent})
			}
		}
	}
	return names
}

func isBuiltIn(site *resolve.Site, name references.Name) bool {
	return slices.ContainsFunc(resolve.Runtimes(), func(r *resolve.Runtime) bool {
		callables, ok := site.Callables(r, site.Project)
		return ok && callables.IsBuiltIn(name.ID, name.Subagent)
	})
}
