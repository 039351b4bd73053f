package paths

import (
	"path/filepath"
	"slices"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// droppedLink returns the finding, without a span, on a symbolic link that is between a folder and a file, and
// that an installed copy of the skill does not have.
func droppedLink(s *resolve.Judged, dir, file string) (finding.Finding, bool) {
	view := s.View
	root := copiedFolder(s)
	for link := range files.Upward(file) {
		if files.Within(link, dir) {
			break
		}
		if !view.Stat(link).Link {
			continue
		}
		var cause message.Message
		runtimes := s.Judges()
		dropping := s.JudgesThat((*resolve.Runtime).DropsPluginLinks)
		switch {
		case !files.Within(view.Real(repositoryOf(s, root)), view.Real(link)):
			cause = message.New("it leads out of the repository, so it is missing from an installed copy")
		case filepath.IsAbs(view.Target(link)):
			cause = message.New("its target is an absolute path, so it is broken on another machine")
		case len(dropping) > 0 && s.Plugin() != "" && dir == s.Dir: // on the way to the skill itself, the verdict says so
			runtimes = dropping
			cause = message.New("%s installs a plugin without its links", finding.RuntimeTitles(s, (*resolve.Runtime).DropsPluginLinks))
		default:
			continue
		}
		return finding.Finding{
			Path: s.Path, Severity: rule.Warning, Rule: rule.SymlinkDropped, Runtimes: runtimes,
			Message: message.New("%s is a symbolic link, and %s. Replace it with a copy.", Shorten(route(dir, link)), cause),
		}, true
	}
	return finding.Finding{}, false
}

// CheckLinkedIntoPlugin reports a skill that is in its plugin only by a link which an install drops.
func CheckLinkedIntoPlugin(s *resolve.Judged) []finding.Finding {
	plugin := s.Plugin()
	if plugin == "" || !slices.ContainsFunc(s.Verdicts, func(v *resolve.Verdict) bool { return v.Status != resolve.Skipped }) {
		return nil
	}
	link, ok := droppedLink(s, plugin, s.Path)
	if !ok {
		return nil
	}
	link.Span = s.Open().Doc.Front.Opening
	return []finding.Finding{link}
}
