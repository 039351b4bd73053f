// Package nexent models an upload to Nexent. Four steps can reject it: the web
// form, the backend's reading of the frontmatter and of the parameter files, and the database.
package nexent

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve/internal/engine"
	"skillsp/schema/skill"
)

// Runtime discovers nothing: a skill is uploaded, from wherever it lies.
var Runtime = engine.NewRuntime("nexent", "Nexent", engine.Model{
	Names:  []string{"nexent"},
	Traits: []engine.Trait{engine.FollowsTags, engine.HasParameters, engine.UnpacksAtRoot, engine.TakesNameRaw},
	Shape:  &engine.Shape{Depth: 1},
	SetUp:  setUp,
	Read:   read,
	Spoils: spoils,
	Suits:  suits,
})

func setUp(s *engine.Setup) {
	s.Merge, s.Steps = merge, steps
	s.Lister = engine.Lister{
		Entry: func(d *engine.Draft) engine.Wording {
			return d.XMLEntry("  ", "name", d.ID, "description", d.Reading.Description)
		},
		Frame: engine.AvailableSkills,
	}
}

// suits reports whether a skill uses what only Nexent reads.
func suits(s *engine.Skill) bool {
	body, config := s.Doc.Body(), files.Child(s.Dir, "config")
	return len(body.Calls) > 0 ||
		slices.ContainsFunc(body.Tags, func(t skill.Tag) bool { return t.Name == "use_script" }) ||
		slices.ContainsFunc(body.References, func(r skill.Reference) bool { return r.Form == skill.InReferenceTag }) ||
		s.Site.View.IsFolder(config) && s.Site.View.IsFile(files.Child(config, "schema.yaml"))
}

// merge lets the first upload that succeeds keep a name; the form ignores letter case.
func merge(drafts []*engine.Draft) {
	for _, d := range drafts {
		checkParameterFiles(d)
	}
	engine.FirstWins(drafts, func(d *engine.Draft) string { return strings.ToLower(d.ID) })
}
