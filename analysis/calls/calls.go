// Package calls finds the places where a skill, a command, a subagent or a hook runs a script, and reports the calls
// that the script would reject. It runs nothing, and does not know how a script's interface is read.
package calls

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/paths"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/internal/usage"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Call is a command line that starts with a script which exists. Its spans are in the file that has the line.
type Call struct {
	Script     string    // the file's path
	ScriptSpan text.Span // the word that names it
	Span       text.Span // from that word to the last one
	usage.Line

	// Mention means that nothing shows that this script is run, as in "see `scripts/a.py`".
	Mention bool
	// AsModule means that Python runs the script with -m, so its imports do not start in its folder.
	AsModule bool
	// Direct means that no interpreter is named, so the script has to be executable.
	Direct bool
}

// InSkill returns the calls in a skill's own file, including its hooks, or in a Markdown file that it bundles.
func InSkill(s *resolve.Skill, path string) []Call {
	if path == s.Path {
		return InSkillText(s, path, s.File)
	}
	return InSkillText(s, path, s.View.Read(path))
}

// InSkillText is InSkill for any content of the file.
func InSkillText(s *resolve.Skill, path string, content *files.File) []Call {
	from := origin{view: s.View, path: path, plugin: s.Plugin(), project: s.Site.Project}
	for _, v := range s.Verdicts {
		from.readers = append(from.readers, v.Runtime)
	}
	if !s.Flat {
		from.skill = s.Dir
		from.names = []string{filepath.Base(s.Dir), s.Doc.Front.Root.Get("name").Str()}
		from.bundle = paths.Bundled(s)
	}
	return from.inMarkdown(content)
}

// InPart returns the calls in a command, a subagent, a hooks file or a manifest, given what the file is to the runtimes.
func InPart(site *resolve.Site, parts []resolve.Part) []Call {
	if len(parts) == 0 {
		return nil
	}
	return InPartText(site, parts, site.View.Read(parts[0].Path))
}

// InPartText is InPart for any content of the file. There must be a part.
func InPartText(site *resolve.Site, parts []resolve.Part, content *files.File) []Call {
	from := origin{view: site.View, path: parts[0].Path, project: site.Project}
	if i := slices.IndexFunc(parts, func(part resolve.Part) bool { return part.Plugin != "" }); i >= 0 {
		from.plugin = parts[i].Plugin
	}
	if skill.IsMarkdown(from.path) {
		return from.inMarkdown(content)
	}
	return from.inJSON(content)
}

// InSettings returns the calls in the hooks of a project's settings file.
func InSettings(site *resolve.Site, path string) []Call {
	return InSettingsText(site, path, site.View.Read(path))
}

// InSettingsText is InSettings for any content of the file.
func InSettingsText(site *resolve.Site, path string, content *files.File) []Call {
	from := origin{view: site.View, path: path, project: site.Project}
	if filepath.Ext(path) != ".json" || !files.Within(site.Project, path) {
		return nil
	}
	from.readers = site.SettingsReaders(path)
	return from.inJSON(content)
}

func (o *origin) inJSON(file *files.File) []Call {
	if !strings.Contains(file.Text, `"command"`) {
		return nil
	}
	return o.inHooks(tree.ParseJSON(file.Text).Root.Get("hooks"), file.Text)
}
