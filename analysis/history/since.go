package history

import (
	"maps"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/message"
)

// oldFindings is what a check of the same paths found at a revision.
type oldFindings struct {
	past              *Past
	shown, suppressed []finding.Finding
}

// Since returns a snapshot whose Check and Fixed leave out the findings that the
// paths already had at a revision. The paths must be in one repository.
func Since(s *workspace.Snapshot, paths []string, revision string) (*workspace.Snapshot, error) {
	top := func(path string) string { return s.View.GitRoot(s.View.Real(path)) }
	// The outermost repository contains the submodules.
	outer := slices.MinFunc(paths, func(a, b string) int { return len(top(a)) - len(top(b)) })
	dir := outer
	if !s.View.IsFolder(dir) {
		dir = files.Parent(dir)
	}
	past, err := At(s, dir, revision)
	if err != nil {
		return nil, err
	}
	defer past.Close()
	for _, path := range paths {
		if !files.Within(past.realTop, s.View.Real(path)) {
			outside := message.Path{Full: path, Shown: path}
			repository := message.Path{Full: past.realTop, Shown: past.realTop}
			return nil, message.Errorf("%s is outside the repository %s. Check one repository at a time", outside, repository)
		}
	}
	report := past.CheckUncapped(past.formerPaths(paths, s.View))
	shown := report.Findings
	if folders := widerFolders(s, paths); folders != nil {
		wider := past.CheckUncapped(past.formerPaths(slices.Concat(paths, folders), s.View)).Findings
		wider = slices.DeleteFunc(wider, func(f finding.Finding) bool { return !isAboutManySkills(f) })
		shown = slices.Concat(slices.DeleteFunc(shown, isAboutManySkills), wider)
	}
	old := &oldFindings{past, shown, report.Suppressed}
	removed := past.Removed(s, paths)
	return s.WithRemoved(removed).WithFilter(old.leaveOut), past.Err()
}

// isAboutManySkills reports whether a finding is about a whole plugin or project, and is only shown at one of its skills.
func isAboutManySkills(f finding.Finding) bool { return f.AboutFolder != "" }

// widerFolders returns the plugins and projects that have a finding in the paths, but are not
// completely inside them. At the revision, that finding may have been shown at another of their skills.
func widerFolders(s *workspace.Snapshot, paths []string) (folders []string) {
	covered := func(dir string) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return files.Within(path, dir) })
	}
	if covered(s.View.GitRoot(paths[0])) {
		return nil
	}
	for _, f := range s.Check(paths).Findings {
		if isAboutManySkills(f) && !covered(f.AboutFolder) && !slices.Contains(folders, f.AboutFolder) {
			folders = append(folders, f.AboutFolder)
		}
	}
	return folders
}

// formerPaths returns where the files at and below paths were.
func (p *Past) formerPaths(paths []string, now *files.View) []string {
	former, renames := slices.Clone(paths), p.Renames()
	for _, old := range slices.Sorted(maps.Keys(renames)) { // a folder comes before its contents
		for _, path := range paths {
			from, path := old, now.Real(path)
			if files.Within(renames[old], path) {
				from += path[len(renames[old]):]
			} else if !files.Within(path, renames[old]) {
				continue
			}
			from = p.spelled(from)
			if !slices.ContainsFunc(former, func(dir string) bool { return files.Within(dir, from) }) {
				former = append(former, from)
			}
		}
	}
	return slices.DeleteFunc(former, func(path string) bool { return !p.View.IsPresent(path) })
}

// leaveOut takes the old findings out of a report on a view.
func (o *oldFindings) leaveOut(view *files.View, report workspace.Report) workspace.Report {
	report.Findings, report.Old = o.newAmong(view, report.Findings, o.shown)
	report.Suppressed, _ = o.newAmong(view, report.Suppressed, o.suppressed)
	return report
}
