package workspace

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis"
	"skillsp/analysis/finding"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/config"
	"skillsp/schema/skill"
)

// Unpacked is an archive extracted in memory, as a project of its own.
type Unpacked struct {
	*Snapshot
	top   string // where the archive's root is
	mains []string
}

// Unpack lays out the files of an archive. The check sees no file outside the
// archive, except the configuration that applies to it. If runtimes are given, only they judge it.
func (s *Snapshot) Unpack(archive string, entries files.Tree, runtimes []string) Unpacked {
	project := filepath.Join(filepath.VolumeName(archive)+string(filepath.Separator), "(archive)")
	u := Unpacked{top: project}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if strings.EqualFold(path.Base(name), skill.FileName) {
			u.mains = append(u.mains, name)
		}
	}
	slices.SortStableFunc(u.mains, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	if len(u.mains) > 0 && path.Dir(u.mains[0]) == "." {
		// Whoever unpacks it names the folder after the skill.
		name := resolve.Document(entries[u.mains[0]].Read()).Front.Root.Get("name").Str()
		if !filepath.IsLocal(name) || filepath.Base(name) != name || name[0] == '.' {
			name = cmp.Or(strings.Trim(strings.TrimSuffix(filepath.Base(archive), filepath.Ext(archive)), "."), "skill")
		}
		u.top = files.Child(project, name)
	}
	repository := files.Tree{".git/HEAD": files.NodeOf("")}
	view := files.NewView().Mount(project, repository).Overlay(u.top, entries)
	options := s.options
	options.Launch = project
	options.Roots = []string{project}
	if runtimes != nil {
		options.Runtimes = runtimes
	}
	u.Snapshot = newSnapshot(view, options)
	outer := s.configFor(archive)
	u.configs.Get(project, func(string) *config.Config {
		return u.applied(config.Config{Runtimes: outer.RuntimesFor(archive), Levels: outer.Levels})
	})
	return u
}

func (u Unpacked) pathOf(name string) string { return filepath.Join(u.top, filepath.FromSlash(name)) }

// Entry returns the name in the archive of a file that a finding is about; "" for the archive.
func (u Unpacked) Entry(file string) string {
	name, _ := files.Below(u.top, file)
	return name
}

// Skills returns the skill files in the archive.
func (u Unpacked) Skills() []string { return u.SkillFiles([]string{u.top}) }

// SurveysAt returns what each runtime does with the skills in the archive. The paths of the verdicts are
// below root, as if that were the archive's folder, so they are only for display.
func (u Unpacked) SurveysAt(root string) []resolve.Survey {
	var moved func(*resolve.Verdict) *resolve.Verdict
	moved = func(v *resolve.Verdict) *resolve.Verdict {
		if v == nil || !files.Within(u.top, v.Path) {
			return v
		}
		shown := *v
		shown.Path = filepath.Join(root, filepath.FromSlash(u.Entry(v.Path)))
		shown.ShadowedBy, shown.SameAs = moved(v.ShadowedBy), moved(v.SameAs)
		return &shown
	}
	surveys := u.Survey([]string{u.top})
	for _, survey := range surveys {
		for i, v := range survey.Verdicts {
			survey.Verdicts[i] = moved(v)
		}
	}
	return surveys
}

// Report checks the skills in the archive, and their position in it.
func (u Unpacked) Report() Report {
	if len(u.mains) == 0 {
		return u.narrowed(Report{Findings: []finding.Finding{analysis.NoSkillInArchive(u.top)}})
	}
	report := u.Check([]string{u.top, u.pathOf(u.mains[0])})
	for i, name := range u.mains {
		s, ok := u.Skill(u.pathOf(name))
		if !ok || i > 0 && files.Within(filepath.Dir(u.pathOf(u.mains[0])), s.Path) {
			continue // an example that the skill bundles
		}
		cfg := u.configFor(s.Path)
		at := analysis.Placement{Depth: strings.Count(name, "/"), FollowsAnother: i > 0, Named: len(u.named(cfg.RuntimesFor(s.Path))) > 0}
		shown, suppressed := splitSuppressed(analysis.CheckPlacement(s, at, cfg))
		report.Findings = append(report.Findings, shown...)
		report.Suppressed = append(report.Suppressed, suppressed...)
	}
	report.Findings, report.Suppressed = finding.Sorted(report.Findings), finding.Sorted(report.Suppressed)
	return u.narrowed(report)
}
