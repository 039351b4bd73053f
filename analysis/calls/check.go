package calls

import (
	"path/filepath"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/analysis/paths"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Check reports the calls in a skill and its bundled Markdown that fail, and the called scripts that cannot start.
// The calls that a helper makes are given by the file that has them.
func Check(s *resolve.Skill, byHelper map[string][]Call) []finding.Finding {
	judges := s.Judges()
	if len(judges) == 0 || isSample(s) {
		return nil
	}
	var found []finding.Occurrence
	for _, path := range paths.Pages(s) {
		found = append(found, judge(s.View, path, append(InSkill(s, path), byHelper[path]...))...)
	}
	return join(s.Site, s.View, found, judges)
}

// isSample reports whether a skill is among the assets of another, which is where samples and templates are.
func isSample(s *resolve.Skill) bool {
	rel, _ := files.Below(s.Site.Project, files.Parent(s.Dir))
	return strings.HasSuffix(rel, "/assets") && s.View.IsFile(filepath.Join(s.Dir, "..", "..", skill.FileName))
}

// CheckPart is Check for a command, a subagent, a hooks file or a manifest.
func CheckPart(site *resolve.Site, parts []resolve.Part) []finding.Finding {
	var judges []string
	for _, part := range parts {
		judges = finding.AppendNew(judges, part.Runtime.Name)
	}
	return join(site, site.View, judge(site.View, parts[0].Path, InPart(site, parts)), judges)
}

// CheckSettings is Check for the hooks in a settings file.
func CheckSettings(site *resolve.Site, path string) []finding.Finding {
	var judges []string
	for _, runtime := range hookRunners(site.SettingsReaders(path)) {
		judges = append(judges, runtime.Name)
	}
	return join(site, site.View, judge(site.View, path, InSettings(site, path)), judges)
}

// judge returns the mistakes in the calls of one file, and the problems that keep their scripts from starting.
func judge(view *files.View, path string, calls []Call) (found []finding.Occurrence) {
	started := map[string]bool{}
	mistakes := 0
	for _, call := range calls {
		if call.Mention || mistakes > resolve.MaxSameKind {
			continue
		}
		var failures []finding.Occurrence
		if !started[call.Script] {
			failures = startFailures(view, call)
		}
		failures = append(failures, rejections(view, path, call)...)
		mistakes += len(failures)
		if len(failures) > 0 && skill.IsMarkdown(path) && IsWrongOnPurpose(resolve.Document(view.Read(path)), path, call.Span) {
			continue
		}
		started[call.Script] = true
		found = append(found, failures...)
	}
	return found
}
