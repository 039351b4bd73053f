package workspace

import (
	"slices"

	"skillsp/resolve"
)

// PartSurvey returns a runtime's subagents or commands, as if the plugins at and
// below paths were installed. Without paths it takes the launch folder.
func (s *Snapshot) PartSurvey(r *resolve.Runtime, kind resolve.PartKind, paths []string) resolve.Survey {
	if len(paths) == 0 {
		paths = []string{s.options.Launch}
	}
	return s.Site(paths[0]).PartSurvey(r, kind, s.discover(paths).nonSkills())
}

// nonSkills returns the files that are checked and are no skills.
func (d *discovery) nonSkills() []string {
	return slices.DeleteFunc(d.subjects(), func(path string) bool { return d.skills[path] })
}
