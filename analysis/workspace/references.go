package workspace

import (
	"path/filepath"
	"slices"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/analysis/references"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// This file gives the check of names what it needs from the workspace.

// WithRemoved returns a snapshot whose checks also report the names that a change has removed.
func (s *Snapshot) WithRemoved(removed references.Removed) *Snapshot {
	options := s.options
	options.removed = removed
	return newSnapshot(s.View, options)
}

// isPluginReadme reports whether a file is the README of a plugin or a marketplace, which tells users what to type.
func isPluginReadme(s *Snapshot, site *resolve.Site, path string) bool {
	if !isReadme(s, site, path) {
		return false
	}
	declared := resolve.PluginFormat().Files()
	isThere := func(rel string) bool { return s.View.IsFile(filepath.Join(files.Parent(path), rel)) }
	return slices.ContainsFunc(slices.Concat(declared.Manifests, declared.Marketplaces), isThere) && !isBundled(s, site, path)
}

// checkBundledReadmes checks the READMEs of a plugin whose folder is that of its skill.
func (s *Snapshot) checkBundledReadmes(owner *resolve.Judged) (findings []finding.Finding) {
	if owner.Plugin() != owner.Dir {
		return nil
	}
	entries, _ := s.View.List(owner.Dir)
	for _, e := range entries {
		if path := files.Child(owner.Dir, e.Name); skill.IsReadme(path) {
			findings = append(findings, s.checkReadme(path)...)
		}
	}
	return findings
}

func (s *Snapshot) checkReadme(path string) []finding.Finding {
	cfg := s.configFor(path)
	if cfg.Excludes(path) {
		return nil
	}
	runtimes := s.namedFor(path)
	if len(runtimes) == 0 {
		runtimes = resolve.Runtimes()
	}
	return analysis.CheckReadme(s.Site(path), path, runtimes, s.options.removed, cfg)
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
