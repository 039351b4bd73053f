package resolve

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/skill"
	"skillsp/schema"
)

// Values returns those that a field may take here: the catalogue's, and those
// that the user's files define.
func (s *Site) Values(field schema.Field) []string {
	values := slices.Clone(field.Values)
	if field.Type&(schema.Boolean|schema.Switch) != 0 && field.Type&schema.String == 0 {
		values = append(values, "true", "false")
	}
	if field.Defined == "" {
		return values
	}
	for _, base := range append(s.projectChain(), s.home()) {
		dir := under(base, field.Defined)
		for _, name := range s.namesIn(dir) {
			if stem, ok := strings.CutSuffix(name, ".md"); ok {
				values = append(values, cmp.Or(skill.Of(s.View.Read(under(dir, name))).Front.Root.Get("name").Str(), stem))
			}
		}
	}
	return values
}
