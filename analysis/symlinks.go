package analysis

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// IsDeadFolderLink reports whether a path is a link to nothing, in the place
// of a skill's folder or of a folder of skills.
func IsDeadFolderLink(site *resolve.Site, path string) bool {
	if !site.View.IsDeadLink(path) || skill.IsMarkdown(path) {
		return false
	}
	return filepath.Base(path) == "skills" || filepath.Base(files.Parent(path)) == "skills" || len(scanning(site, path)) > 0
}

// scanning names the runtimes for which a path is a source, or is directly in one.
func scanning(site *resolve.Site, path string) (names []string) {
	for _, r := range site.InUse() {
		sources := site.Sources(r)
		if slices.Contains(sources, path) || slices.Contains(sources, files.Parent(path)) {
			names = append(names, r.Name)
		}
	}
	return names
}

// CheckDeadFolderLink returns the finding on a path for which IsDeadFolderLink is true.
func CheckDeadFolderLink(site *resolve.Site, path string, cfg *config.Config) []finding.Finding {
	view := site.View
	target := site.View.Target(path)
	severity := rule.Warning
	advice := message.New("Point the link at the folder, or remove it.")
	ignored, _ := view.Ignored(view.Real(site.Project), filepath.Join(view.Real(files.Parent(path)), target), true)
	if ignored && !filepath.IsAbs(target) {
		severity = rule.Info
		advice = message.New("Git ignores that folder, so each user has to install it.")
	}
	return applyConfig(view, []finding.Finding{{
		Path: path, Severity: severity, Rule: rule.SymlinkDead, Runtimes: scanning(site, path),
		Message: message.Sentences(message.New("This is a link to %s, which does not exist, so no skill loads from it.", text.Quote(target)), advice),
	}}, cfg)
}
