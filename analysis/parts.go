package analysis

import (
	"slices"

	"skillsp/analysis/calls"
	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/analysis/ports"
	"skillsp/analysis/references"
	"skillsp/resolve"
	"skillsp/schema/config"
)

// partFamilies are the checks of a part. Each gets all the parts that one file is to the runtimes that read it, and
// there is always at least one.
var partFamilies = []func(*resolve.Site, []resolve.Part) []finding.Finding{
	checkVersions,
	paths.CheckPart,
	calls.CheckPart,
	checkPartSuppressions,
}

// CheckPart returns the findings on one file, given what it is to each runtime.
func CheckPart(site *resolve.Site, parts []resolve.Part, removed references.Removed, cfg *config.Config) []finding.Finding {
	if len(parts) == 0 {
		return nil
	}
	path := parts[0].Path
	findings := Guard(path, func() []finding.Finding { return checkPartNotes(site, parts) })
	if read := slices.DeleteFunc(slices.Clone(parts), resolve.Part.Unread); len(read) > 0 {
		for _, family := range partFamilies {
			findings = append(findings, Guard(path, func() []finding.Finding { return family(site, read) })...)
		}
	}
	findings = append(findings, Guard(path, func() []finding.Finding { return checkPartReferences(site, parts, removed) })...)
	return applyConfig(site.View, findings, cfg)
}

// CheckPort returns what the runtimes lose of the plugins that a file describes.
func CheckPort(site *resolve.Site, path string, runtimes []*resolve.Runtime, cfg *config.Config) []finding.Finding {
	return applyConfig(site.View, Guard(path, func() []finding.Finding { return ports.Check(site, path, runtimes) }), cfg)
}

func checkPartNotes(site *resolve.Site, parts []resolve.Part) []finding.Finding {
	var notes []runtimeNote
	for _, part := range parts {
		for _, note := range site.PartNotes(part) {
			notes = append(notes, runtimeNote{note, part.Runtime})
		}
	}
	return fromNotes(notes)
}
