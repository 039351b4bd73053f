package analysis

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// droppedLink returns the finding, without a span, on a symbolic link between
// a folder and a file that an installed copy of the skill lacks.
func droppedLink(s *resolve.Skill, dir, file string) (Finding, bool) {
	view, root := s.Site.View, copiedFolder(s)
	for link := range files.Upward(file) {
		if files.Within(link, dir) {
			break
		}
		if !view.Stat(link).Link {
			continue
		}
		var cause string
		runtimes := s.Judges(resolve.AnyRuntime)
		switch dropping := s.Judges(resolve.InstallsNoLinks); {
		case !files.Within(view.Real(repositoryOf(s, root)), view.Real(link)):
			cause = "it leads out of the repository, so an installed copy lacks it"
		case filepath.IsAbs(view.Target(link)):
			cause = "its target is an absolute path, so it leads nowhere on another machine"
		case len(dropping) > 0 && s.Plugin() != "" && dir == s.Dir: // on the way to the skill itself, the verdict says so
			runtimes, cause = dropping, titlesWith(s, resolve.InstallsNoLinks)+" installs a plugin without its links"
		default:
			continue
		}
		return Finding{
			Path: s.Path, Severity: rule.Warning, Rule: rule.SymlinkDropped, Runtimes: runtimes,
			Message: message.New("%s is a symbolic link, and %s. Put a copy in its place.", showPath(route(dir, link)), cause),
		}, true
	}
	return Finding{}, false
}

// checkLinkedIntoPlugin reports a skill that is in its plugin only by a link which an install drops.
func checkLinkedIntoPlugin(s *resolve.Skill) []Finding {
	plugin := s.Plugin()
	if plugin == "" || !slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return v.Status != resolve.Skipped }) {
		return nil
	}
	link, ok := droppedLink(s, plugin, s.Path)
	if !ok {
		return nil
	}
	link.Span = s.Doc.Front.Opening
	return []Finding{link}
}

// IsDeadFolderLink reports whether a path is a link to nothing, in the place
// of a skill's folder or of a folder of skills.
func IsDeadFolderLink(site *resolve.Site, path string) bool {
	if entry := site.View.Stat(path); !entry.Link || entry.Kind != files.Missing || skill.IsMarkdown(path) {
		return false
	}
	return filepath.Base(path) == "skills" || filepath.Base(files.Parent(path)) == "skills" || len(scanning(site, path)) > 0
}

// scanning names the runtimes for which a path is a source, or lies directly in one.
func scanning(site *resolve.Site, path string) (names []string) {
	for _, r := range site.InUse() {
		if sources := site.Sources(r); slices.Contains(sources, path) || slices.Contains(sources, files.Parent(path)) {
			names = append(names, r.Name)
		}
	}
	return names
}

// CheckDeadFolderLink returns the finding on a path for which IsDeadFolderLink holds.
func CheckDeadFolderLink(site *resolve.Site, path string, cfg *config.Config) []Finding {
	view, target := site.View, site.View.Target(path)
	severity, advice := rule.Warning, "Point it at the folder, or remove it."
	if ignored, _ := view.Ignored(view.Real(site.Project), filepath.Join(view.Real(files.Parent(path)), target), true); ignored && !filepath.IsAbs(target) {
		severity, advice = rule.Info, "Git ignores that folder, so each user has to install it."
	}
	return applyConfig(view, []Finding{{
		Path: path, Severity: severity, Rule: rule.SymlinkDead, Runtimes: scanning(site, path),
		Message: message.New("This is a link to %s, which does not exist, so no skill loads from it. %s", text.Quoted(target), advice),
	}}, cfg)
}
