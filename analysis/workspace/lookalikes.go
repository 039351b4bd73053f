package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file recognizes what looks like a skill but is not one: test data, worktrees, links to skills,
// and files that have almost the name of one.

func namesTestData(dir string) bool {
	return slices.Contains([]string{"testdata", "fixtures", "__fixtures__"}, filepath.Base(dir))
}

// hasTestData reports whether a walk from root leaves a folder out. A skill
// may itself have such a name, and a runtime loads whatever is in its sources.
func (s *Snapshot) hasTestData(site *resolve.Site, root, dir string) bool {
	parent := files.Parent(dir)
	named := namesTestData(dir) && !s.View.Exists(files.Child(dir, skill.FileName)) || namesTestData(parent) && parent != root
	return named && !site.Reaches(dir)
}

// hasWorktrees reports whether a folder is where an agent checks out other branches, such as .claude/worktrees.
func hasWorktrees(site *resolve.Site, dir string) bool {
	name := filepath.Base(dir)
	named := name == ".worktrees" || name == "worktrees" && strings.HasPrefix(filepath.Base(files.Parent(dir)), ".")
	return named && !site.Reaches(dir)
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

func isMisnamedSkill(s *Snapshot, site *resolve.Site, path string) bool {
	return analysis.IsMisnamedSkill(site, path) && !isBundled(s, site, path)
}

func (s *Snapshot) checkMisnamedSkill(path string) []finding.Finding {
	if cfg := s.configFor(path); !cfg.Excludes(path) {
		return append(analysis.CheckMisnamedSkill(s.Site(path), path, cfg), s.checkKeys(path)...)
	}
	return nil
}
