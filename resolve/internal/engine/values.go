package engine

import (
	"cmp"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/folders"
	"skillsp/schema"
)

// Values returns the values that a field may take here: those that the runtime states, and those that the
// user's files define.
func (s *Site) Values(field schema.Field) []string {
	values := slices.Clone(field.Values)
	if field.Type&(schema.Boolean|schema.Switch) != 0 && field.Type&schema.String == 0 {
		values = append(values, "true", "false")
	}
	if field.Defined == "" {
		return values
	}
	folder, _, _ := strings.Cut(field.Defined, "/")
	if owner := s.runtimes.folderOwner(folder); owner != nil && s.setup(owner).DefinedValues != nil {
		return append(values, s.setup(owner).DefinedValues(s.machine)...)
	}
	for _, base := range append(folders.ProjectChain(s.machine), s.machine.Home()) {
		dir := driver.Under(base, field.Defined)
		for _, name := range s.machine.NamesIn(dir) {
			if stem, ok := strings.CutSuffix(name, ".md"); ok {
				values = append(values, cmp.Or(s.machine.Document(driver.Under(dir, name)).Front.Root.Get("name").Str(), stem))
			}
		}
	}
	return values
}

// PathGlobAt returns the glob of the paths field that is at an offset, as the runtime reads it.
func (v *Verdict) PathGlobAt(offset int) (pattern string, span text.Span) {
	for _, g := range v.reading().WrittenPaths {
		if !g.Span.Empty() && g.Span.Touches(offset) {
			pattern, span = g.Text, g.Span
		}
	}
	return pattern, span
}

// MatchesPath reports whether a glob of the paths field matches a slash-separated path from the launch folder.
func (r *Runtime) MatchesPath(pattern, path string) bool { return r.model.MatchesPath(pattern, path) }

// Variables returns the variables that the runtime replaces in this skill.
func (v *Verdict) Variables() []schema.Variable { return v.draft.Variables() }

// Arguments returns the names that a skill declares for its arguments, by position. A name that the runtime
// does not replace is "".
func (v *Verdict) Arguments() (names []string) {
	for _, argument := range v.reading().Arguments {
		names = append(names, argument.Text)
	}
	return names
}
