// Package nexent models an upload to Nexent. Four steps can reject it: the web
// form, the backend's reading of the frontmatter and of the parameter files, and the database.
// The package knows no other runtime, and no internals of the engine.
package nexent

import (
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/listing"
	"skillsp/resolve/internal/driver/precedence"
	"skillsp/schema/skill"
)

// Runtime discovers nothing: a skill is uploaded, from any folder.
var Runtime = &driver.Model{
	Name: "nexent", Title: "Nexent",

	Names:       []string{"nexent"},
	FollowsTags: true, ReadsParameters: true, UnpacksAtRoot: true, ReadsNameRaw: true,
	Shape:       &driver.Shape{Depth: 1},
	SetUp:       setUp,
	Read:        read,
	BreaksSkill: breaksSkill,
	AppliesIn:   declaresParameters,
	AppliesTo:   usesItsSyntax,
	Fields:      skillFields,
}

func setUp(s *driver.Setup) {
	s.Merge, s.Steps = merge, steps
	s.Lister = driver.Lister{
		Entry: func(d *driver.Draft) driver.EntryText {
			return listing.XMLEntry(d, "  ", "name", d.ID, "description", d.Summary.Description)
		},
		Frame: listing.AvailableSkills,
	}
}

func declaresParameters(view *files.View, dir string) bool {
	config := files.Child(dir, "config")
	return view.IsFolder(config) && view.IsFile(files.Child(config, "schema.yaml"))
}

// usesItsSyntax reports whether a skill has tags or calls that only Nexent reads.
func usesItsSyntax(doc *skill.Document) bool {
	body := doc.Body()
	return len(body.Calls) > 0 ||
		slices.ContainsFunc(body.Tags, func(t skill.Tag) bool { return t.Name == "use_script" }) ||
		slices.ContainsFunc(body.References, func(r skill.Reference) bool { return r.Form == skill.InReferenceTag })
}

// merge lets the first upload that succeeds keep a name; the form ignores letter case.
func merge(drafts []*driver.Draft) {
	for _, d := range drafts {
		checkParameterFiles(d)
	}
	precedence.FirstWins(drafts, func(d *driver.Draft) string { return strings.ToLower(d.ID) })
}
