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
// nothing in a later snapshot. Outside the given paths, it looks only at the files that are gone.
func (p *Past) Removed(now *workspace.Snapshot, paths []string) references.Removed {
	hasChanged := func(path string) bool {
		isChecked := slices.ContainsFunc(paths, func(dir string) bool { return files.Within(dir, path) })
		return !now.View.IsFile(path) || isChecked && now.View.Version(path) != p.View.Version(path)
	}
	top := []string{cmp.Or(p.top, p.realTop)}
	removed := references.Removed{}
	for _, path := range (workspace.Scope{Snapshot: p.Snapshot, Dirs: top}).Subjects() {
		if filepath.Ext(path) != ".md" || !hasChanged(path) {
			continue
		}
		present := namesOf(now, p.CurrentPath(path))
		for _, name := range namesOf(p.Snapshot, path) {
			if !slices.Contains(present, name) && !isBuiltIn(now.Site(path), name) {
				removed[name] = references.Gone{Path: path, NewName: successorOf(name, present)}
			}
		}
	}
	if len(removed) == 0 {
		return nil
	}
	for _, path := range (workspace.Scope{Snapshot: now, Dirs: top}).Subjects() {
		for _, name := range namesOf(now, path) {
			delete(removed, name)
		}
	}
	return removed
}

// namesOf returns all the words that call a skill, a command or a subagent, with and without a plugin's prefix.
func namesOf(s *workspace.Snapshot, path string) (names []references.Name) {
	if filepath.Ext(path) != ".md" || !s.View.IsFile(path) {
		return nil
	}
	add := func(v *resolve.Verdict, subagent bool) {
		prefix, bare := workspace.SplitID(v.ID)
		written := resolve.WrittenName(s.View, path)
		for _, id := range []string{v.ID, bare, prefix + cmp.Or(written, bare), written} {
			if id != "" {
				names = append(names, references.Name{ID: id, Subagent: subagent})
			}
		}
	}
	if judged, ok := s.Judged(path); ok {
		for _, v := range judged.Verdicts {
			add(v, false)
		}
	}
	for _, part := range s.Parts(path) {
		if v := s.Site(path).PartVerdict(part); v != nil {
			add(v, part.Kind == resolve.Subagent)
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

// successorOf returns the new name that has a prefix if the old one had, or "".
func successorOf(old references.Name, present []references.Name) string {
	had, _ := workspace.SplitID(old.ID)
	for _, name := range present {
		if has, _ := workspace.SplitID(name.ID); (had == "") == (has == "") {
			return name.ID
		}
	}
	return ""
}
