package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/internal/base/files"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// This file knows what looks like a skill and is none: test data, and links to skills.

func namesTestData(dir string) bool {
	return slices.Contains([]string{"testdata", "fixtures", "__fixtures__"}, filepath.Base(dir))
}

// holdsTestData reports whether a walk from root leaves a folder out. A skill
// may itself have such a name, and a runtime loads whatever lies in its sources.
func (s *Snapshot) holdsTestData(site *resolve.Site, root, dir string) bool {
	parent := files.Parent(dir)
	named := namesTestData(dir) && !s.View.Exists(files.Child(dir, skill.FileName)) || namesTestData(parent) && parent != root
	return named && !site.Reaches(dir)
}

// isTestData reports whether no walk from the user's folders would come to a file, for that reason.
func (s *Snapshot) isTestData(path string) bool {
	site := s.Site(path)
	for dir := range files.Upward(files.Parent(path)) {
		if dir == site.Launch || dir == site.Project || slices.Contains(s.options.Roots, dir) {
			return false
		}
		if s.holdsTestData(site, "", dir) {
			parent := files.Parent(dir)
			return namesTestData(dir) || parent != site.Launch && !slices.Contains(s.options.Roots, parent)
		}
	}
	return false
}

// asTestData makes hints of findings: the author of a test may still want to see them.
func asTestData(findings []analysis.Finding) []analysis.Finding {
	for i := range findings {
		f := &findings[i]
		f.Severity, f.Fixes, f.Message = analysis.Hint, nil, f.Message+" This is only a hint, as the file is test data."
	}
	return findings
}

// linkedSkill returns the skill file of the project to which a link outside the
// runtimes' folders leads, and any other path as it is.
func (s *Snapshot) linkedSkill(path string) string {
	if !s.View.Stat(path).Link || !s.View.IsFile(path) {
		return path
	}
	site := s.Site(path)
	rel, inside := files.Below(s.View.Real(site.Project), s.View.Real(path))
	target := filepath.Join(site.Project, filepath.FromSlash(rel))
	if !inside || !strings.EqualFold(filepath.Base(target), skill.FileName) || site.Owned(path) || s.configFor(target).Excludes(target) {
		return path
	}
	return target
}
