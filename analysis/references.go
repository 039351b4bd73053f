package analysis

import (
	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/analysis/references"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/skill"
)

// checkReferences reports the names in a skill that lead nowhere.
func checkReferences(s *resolve.Judged, named *references.Named, others Collection) []finding.Finding {
	var findings []finding.Finding
	if !s.Pending {
		findings = references.CheckSkill(s, named, others.Removed)
	}
	if len(others.Removed) > 0 {
		findings = append(findings, others.Removed.Check(s.Site, s.View, references.PagesOf(&resolve.Skill{Judged: s}), s.Judges())...)
	}
	if others.HasSkill != nil && !s.Pending {
		findings = append(findings, references.CheckPointers(s, named, others.HasSkill)...)
	}
	return findings
}

// checkPartReferences is checkReferences for a command or a subagent.
func checkPartReferences(site *resolve.Site, parts []resolve.Part, removed references.Removed) []finding.Finding {
	if paths.IsDocument(site, parts[0]) {
		return nil
	}
	var judges []*resolve.Runtime
	for _, part := range parts {
		judges = finding.AppendNew(judges, part.Runtime)
	}
	return checkFileReferences(site, parts[0].Path, judges, removed)
}

func checkFileReferences(site *resolve.Site, path string, judges []*resolve.Runtime, removed references.Removed) (findings []finding.Finding) {
	if !skill.IsMarkdown(path) {
		return nil
	}
	var names []string
	for _, r := range judges {
		if callables, ok := site.Callables(r, path); ok {
			findings = append(findings, references.CheckFile(site, callables, path, removed)...)
		}
		names = append(names, r.Name)
	}
	return append(findings, removed.Check(site, site.View, []string{path}, names)...)
}

// CheckInstructions returns the findings on the removed names in a file such as AGENTS.md.
func CheckInstructions(site *resolve.Site, path string, removed references.Removed, cfg *config.Config) []finding.Finding {
	return applyConfig(site.View, checkFileReferences(site, path, nil, removed), cfg)
}
