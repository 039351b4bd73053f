package workspace

import (
	"cmp"
	"slices"

	"skillsp/resolve"
)

// This file finds what a user has installed, and the runtimes do not load.

// launchSite returns the site of the launch folder, else that of the workspace or of a path.
func (s *Snapshot) launchSite(path string) *resolve.Site {
	if s.options.Launch == "" && len(s.options.Roots) > 0 {
		return s.Site(s.options.Roots[0])
	}
	return s.Site(cmp.Or(s.options.Launch, path))
}

// NearMiss returns a skill that is in almost a runtime's folder. Unless the user has named its judges, they are
// the runtimes in use and the one that it seems to be meant for, or else all on the machine.
func (s *Snapshot) NearMiss(path string) (*resolve.Skill, bool) {
	site := s.launchSite(path)
	meant := site.MeantFor(path)
	if meant == nil {
		return nil, false
	}
	if named := s.namedFor(path); len(named) > 0 {
		return site.Skill(path, named), true
	}
	wanted := append(site.InUse(), meant)
	if meant.IsFormat() {
		wanted = append(wanted, site.OnMachine()...)
	}
	judges := slices.DeleteFunc(resolve.Runtimes(), func(r *resolve.Runtime) bool { return !r.Scans() || !slices.Contains(wanted, r) })
	if len(judges) == 0 {
		judges = append(judges, meant)
	}
	return site.Skill(path, judges), true
}

// NonSkill returns the verdicts on a dead link, an archive or a folder without skills that is directly in a source.
func (s *Snapshot) NonSkill(path string) []*resolve.Verdict {
	verdicts := s.Site(path).NonSkill(path, s.namedFor(path))
	if len(verdicts) > 0 && s.View.IsFolder(path) && len(s.skillsBelow(path)) > 0 {
		return nil
	}
	return verdicts
}
