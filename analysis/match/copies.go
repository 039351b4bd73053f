package match

import (
	"cmp"

	"skillsp/internal/files"
	"skillsp/resolve"
)

// LoadedAs returns the verdict under which the model gets a skill's text, and
// whether the listing has it. A link to the skill or an equal copy counts as the skill.
func (m *Matcher) LoadedAs(view *files.View, v *resolve.Verdict) (_ *resolve.Verdict, listed bool) {
	if other := cmp.Or(v.SameAs, v.ShadowedBy); other != nil && other.Path != "" && view.Read(other.Path).Text == view.Read(v.Path).Text {
		v = other
	}
	return v, m.paths[v.Path]
}
