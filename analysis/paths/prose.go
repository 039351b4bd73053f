package paths

import (
	"slices"

	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// prose is Markdown that a model follows: a skill, a command or a subagent.
type prose struct {
	view   *files.View
	path   string
	doc    *skill.Document
	plugin string // its folder; "" outside one
	judges []string
}

func proseOf(s *resolve.Skill) prose {
	return prose{s.View, s.Path, s.Doc, s.Plugin(), s.Judges()}
}

// CheckPart reports the files of its plugin that a command or a subagent names, and that fail once it is installed.
func CheckPart(site *resolve.Site, parts []resolve.Part) []finding.Finding {
	p := prose{view: site.View, path: parts[0].Path}
	for _, part := range parts {
		if part.Plugin != "" && (part.Kind == resolve.Command || part.Kind == resolve.Subagent) && !slices.Contains(p.judges, part.Runtime.Name) {
			p.plugin = part.Plugin
			p.judges = append(p.judges, part.Runtime.Name)
		}
	}
	file := site.View.Read(p.path)
	if p.plugin == "" || !pluginVariables.In(file.Text) {
		return nil
	}
	p.doc = resolve.Document(file)
	return append(p.abovePlugin(), p.pluginScriptsStart()...)
}
