package workspace

import (
	"slices"

	"skillsp/resolve"
)

// Survey returns what each runtime does with the skills at and below paths, as
// if they were installed. Without paths it says what the runtimes that are
// named or in use find when they start in the launch folder.
func (s *Snapshot) Survey(paths []string) []resolve.Survey {
	here := len(paths) == 0
	if here {
		paths = []string{s.options.Launch}
	}
	return s.survey(s.Site(paths[0]), s.SkillFiles(paths), here)
}

// Surveys returns what the runtimes find when they start in the scope's first
// folder, or in that of a path. Then come the skills that none of them finds,
// as if they were installed.
func (sc Scope) Surveys(path string) (found, uninstalled []resolve.Survey) {
	if path == "" && len(sc.Dirs) == 0 {
		return nil, nil
	} else if path == "" {
		path = sc.Dirs[0]
	}
	site, seen := sc.Site(path), map[string]bool{}
	var paths []string
	for _, s := range sc.Skills() {
		if s.Site == site {
			paths = append(paths, s.Path)
		}
	}
	found = sc.survey(site, paths, true)
	for _, survey := range found {
		for _, v := range survey.Verdicts {
			seen[v.Path] = true
		}
	}
	return found, sc.survey(site, slices.DeleteFunc(paths, func(path string) bool { return seen[path] }), false)
}

func (s *Snapshot) survey(site *resolve.Site, found []string, here bool) []resolve.Survey {
	judged := map[*resolve.Runtime][]string{}
	for _, path := range found {
		if sk, ok := s.Skill(path); ok {
			for _, v := range sk.Verdicts {
				judged[v.Runtime] = append(judged[v.Runtime], path)
			}
		}
	}
	cfg := s.configIn(site.Launch)
	wanted, inUse := s.named(cfg.Named()), site.InUse()
	if len(s.options.Runtimes) == 0 && len(cfg.Runtimes) == 0 {
		wanted = append(wanted, inUse...)
	}
	launched := here && len(inUse) > 0
	var surveys []resolve.Survey
	for _, r := range resolve.Runtimes() {
		switch named := here && slices.Contains(wanted, r); {
		case !named && (launched || judged[r] == nil):
		case launched && r.Scans():
			surveys = append(surveys, site.Launched(r, found))
		default:
			surveys = append(surveys, site.Installed(r, judged[r], here))
		}
	}
	return surveys
}

// Widened returns a skill with the verdicts of the runtimes in use too, unless
// the user has named those that judge it.
func (s *Snapshot) Widened(sk *resolve.Skill) *resolve.Skill {
	if len(s.named(s.configFor(sk.Path).RuntimesFor(sk.Path))) > 0 {
		return sk
	}
	inUse := sk.Site.InUse()
	return sk.Site.Skill(sk.Path, slices.DeleteFunc(resolve.Runtimes(), func(r *resolve.Runtime) bool {
		judges := slices.ContainsFunc(sk.Verdicts, func(v *resolve.Verdict) bool { return v.Runtime == r })
		return !judges && (!r.Scans() || !slices.Contains(inUse, r))
	}))
}

// SkillFiles returns the skill files at and below paths, sorted.
func (s *Snapshot) SkillFiles(paths []string) []string { return s.discover(paths, nil).skillPaths() }
