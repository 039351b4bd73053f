// Package nexent models an upload to Nexent. Four steps can reject it: the web
// form, the backend's reading of the frontmatter and of the parameter files, and the database.
// The package knows no other runtime, and no internals of the engine.
package nexent

import (
	"strings"

	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/listing"
	"skillsp/resolve/internal/driver/precedence"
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
	MayApplyTo:  hasPlainForm,
	Executor:    executor,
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

// merge lets the first upload that succeeds keep a name; the form ignores letter case.
func merge(drafts []*driver.Draft) {
	for _, d := range drafts {
		checkParameterFiles(d)
	}
	precedence.FirstWins(drafts, func(d *driver.Draft) string { return strings.ToLower(d.ID) })
}
