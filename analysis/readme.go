package analysis

import (
	"slices"

	"skillsp/analysis/finding"
	"skillsp/analysis/install"
	"skillsp/analysis/references"
	"skillsp/resolve"
	"skillsp/schema/config"
)

// Readme is a file that tells users how to install and call the skills of a repository.
type Readme struct {
	Path string
	install.Repository
	// OfPlugin is true next to a manifest or a marketplace. Only there are the names with a plugin's prefix checked.
	OfPlugin bool
}

// CheckReadme returns the findings on the commands in a README that would fail.
func CheckReadme(site *resolve.Site, readme Readme, removed references.Removed, cfg *config.Config) []finding.Finding {
	file := site.View.Read(readme.Path).WithLineFeeds()
	var notes []runtimeNote
	var judges []*resolve.Runtime
	for _, r := range readme.Runtimes {
		callables, ok := site.Callables(r, readme.Path)
		if !ok {
			continue
		}
		judges = append(judges, r)
		for _, note := range callables.InstallNotes(file.Text) {
			if doc := resolve.Document(file); !install.IsOnlyShown(doc, readme.Path, note.Span) && !install.IsForAnother(doc, note.Span, r) {
				notes = append(notes, runtimeNote{note, r})
			}
		}
	}
	findings := slices.Concat(fromNotes(notes), install.Check(site, readme.Path, readme.Repository))
	if readme.OfPlugin {
		findings = append(findings, checkFileReferences(site, readme.Path, judges, removed)...)
	}
	return applyConfig(site.View, findings, cfg)
}
