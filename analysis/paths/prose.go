package paths

import (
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
