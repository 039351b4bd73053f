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
	found := s.discover(paths)
	return s.survey(s.Site(paths[0]), s.skillsAt(found.skillPaths()), found.nonSkills(), here)
}

// Surveys returns what the runtimes find when they start in the scope's first
// folder, or in the launch folder of a path. Then come the skills that none of them finds,
// as if they were installed.
func (sc Scope) Surveys(path string) (found, uninstalled []resolve.Survey) {
	return sc.surveys(path, nil)
}

// SurveysWithParts is Surveys for the first folder, with the commands of
// plugins, and with a survey of each runtime's subagents.
func (sc Scope) SurveysWithParts() (skills, subagents []resolve.Survey) {
	site := sc.Site(sc.Dirs[0])
	others := slices.DeleteFunc(sc.Subjects(), site.IsSkillFile)
	found, uninstalled := sc.surveys("", others)
	for _, survey := range found {
		subagents = append(subagents, site.PartSurvey(survey.Runtime, resolve.Subagent, others))
	}
	return append(found, uninstalled...), subagents
}

func (sc Scope) surveys(path string, others []string) (found, uninstalled []resolve.Survey) {
	if path == "" && len(sc.Dirs) == 0 {
		return nil, nil
	} else if path == "" {
		path = sc.Dirs[0]
	}
	site := sc.Site(path)
	seen := map[string]bool{}
	skills := slices.DeleteFunc(sc.JudgedSkills(), func(s *resolve.Judged) bool { return s.Site != site })
	found = sc.survey(site, skills, others, true)
	for _, survey := range found {
		for _, v := range survey.Verdicts {
			seen[v.Path] = true
		}
	}
	return found, sc.survey(site, slices.DeleteFunc(skills, func(s *resolve.Judged) bool { return seen[s.Path] }), nil, false)
}

// survey takes the commands among the other files too, since a plugin may have no skill.
func (s *Snapshot) survey(site *resolve.Site, skills []*resolve.Judged, others []string, here bool) []resolve.Survey {
	judged := map[*resolve.Runtime][]string{}
	found := make([]string, len(skills))
	for i, sk := range skills {
		found[i] = sk.Path
		for _, v := range sk.Verdicts {
			judged[v.Runtime] = append(judged[v.Runtime], sk.Path)
		}
	}
	cfg := s.configIn(site.Launch)
	for _, path := range others {
		for _, part := range site.Parts(path, s.named(s.configFor(path).RuntimesFor(path))) {
			if part.Plugin == "" || site.PartVerdict(part) == nil {
				continue
			}
			// A subagent is on another list, but its runtime has one to show.
			if judged[part.Runtime] == nil {
				judged[part.Runtime] = []string{}
			}
			if part.Kind == resolve.Command {
				judged[part.Runtime] = append(judged[part.Runtime], path)
			}
		}
	}
	wanted := s.named(cfg.Named())
	inUse := site.InUse()
	if len(s.options.Runtimes) == 0 && len(cfg.Runtimes) == 0 {
		wanted = append(wanted, inUse...)
	}
	launched := here && len(inUse) > 0
	var surveys []resolve.Survey
	for _, r := range resolve.Runtimes() {
		var shipped []string
		if launched {
			shipped = site.UninstalledPluginSkills(r, judged[r])
		}
		named := here && slices.Contains(wanted, r)
		switch {
		case len(shipped) > 0:
			surveys = append(surveys, site.Installed(r, shipped, true))
		case !named && (launched || judged[r] == nil):
		case launched && r.Scans():
			surveys = append(surveys, site.Launched(r, found))
		default:
			surveys = append(surveys, site.Installed(r, judged[r], here))
		}
	}
	return surveys
}

// RuntimesInUse returns the runtimes that the user has named for a file, or else those that its project uses.
func (s *Snapshot) RuntimesInUse(path string) []*resolve.Runtime {
	if named := s.namedFor(path); len(named) > 0 {
		return named
	}
	return s.Site(path).InUse()
}

// WithRuntimesInUse returns a skill with the verdicts of the runtimes in use too, unless
// the user has named those that judge it.
func (s *Snapshot) WithRuntimesInUse(sk *resolve.Skill) *resolve.Skill {
	if len(s.namedFor(sk.Path)) > 0 {
		return sk
	}
	inUse := sk.Site.InUse()
	runtimes := slices.DeleteFunc(resolve.Runtimes(), func(r *resolve.Runtime) bool {
		judges := slices.ContainsFunc(sk.Verdicts, func(v *resolve.Verdict) bool { return v.Runtime == r })
		return !judges && (!r.Scans() || !slices.Contains(inUse, r))
	})
	if len(runtimes) == len(sk.Verdicts) {
		return sk
	}
	return sk.Site.Skill(sk.Path, runtimes)
}

// SkillFiles returns the skill files at and below paths, sorted.
func (s *Snapshot) SkillFiles(paths []string) []string { return s.discover(paths).skillPaths() }
