package workspace

import (
	"path/filepath"
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/analysis/references"
	"skillsp/internal/files"
	"skillsp/resolve"
)

// This file gives the check of names what it needs from the workspace.

// WithRemoved returns a snapshot whose checks also report the names that a change has removed.
func (s *Snapshot) WithRemoved(removed references.Removed) *Snapshot {
	options := s.options
	options.removed = removed
	return newSnapshot(s.View, options)
}

// checkShared searches a file for keys, and instructions for removed names too.
func (s *Snapshot) checkShared(path string) []finding.Finding {
	findings := s.checkKeys(path)
	if cfg := s.configFor(path); len(s.options.removed) > 0 && !cfg.Excludes(path) {
		findings = append(findings, analysis.CheckInstructions(s.Site(path), path, s.options.removed, cfg)...)
	}
	return findings
}

// hasSkillFolder reports whether the repository or project of a skill has a skill in a folder of some name.
func (s *Snapshot) hasSkillFolder(around *resolve.Judged, name string) bool {
	_, all := s.skillsAround(around)
	return slices.ContainsFunc(all.paths, func(path string) bool { return filepath.Base(files.Parent(path)) == name })
}
