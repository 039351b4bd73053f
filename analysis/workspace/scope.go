package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/internal/parallel"
	"skillsp/resolve"
)

// Scope is the folders in which an editor searches and renames.
type Scope struct {
	*Snapshot
	Dirs []string
}

// Workspace returns the scope of the workspace folders.
func (s *Snapshot) Workspace() Scope { return Scope{s, s.options.Roots} }

// Around returns the workspace. Without one, it is a file's repository, else
// the folder that contains its skill.
func (s *Snapshot) Around(path string) Scope {
	if len(s.options.Roots) > 0 || path == "" {
		return s.Workspace()
	}
	dir := filepath.Dir(path)
	if owner, ok := s.Owner(path); ok {
		// The parent folder of a single skill may be the user's whole home folder.
		dir = owner.Dir
		if !owner.Flat && strings.HasPrefix(filepath.Base(filepath.Dir(dir)), "skill") {
			dir = filepath.Dir(dir)
		}
	}
	return Scope{s, []string{cmp.Or(s.View.GitRoot(dir), dir)}}
}

// Contains reports whether a path is in the scope.
func (sc Scope) Contains(path string) bool {
	return slices.ContainsFunc(sc.Dirs, func(dir string) bool { return files.Within(dir, path) })
}

// Subjects returns the files in the scope that get a check of their own, sorted.
func (sc Scope) Subjects() []string {
	var all []string
	for _, dir := range sc.Dirs {
		all = append(all, sc.walks.Get(dir, func(dir string) []string { return sc.discover([]string{dir}).subjects() })...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// JudgedSkills returns the skills in the scope, without their texts.
func (sc Scope) JudgedSkills() []*resolve.Judged { return sc.skillsAt(sc.Subjects()) }

// SkillPaths returns the skill files in the scope, sorted. It reads none of them.
func (sc Scope) SkillPaths() []string {
	return slices.DeleteFunc(sc.Subjects(), func(path string) bool { return !sc.Site(path).IsSkillFile(path) })
}

// Scratch returns the same snapshot for one short job. The texts that it reads at or below a path are dropped with it.
func (s *Snapshot) Scratch(path string) *Snapshot {
	return &Snapshot{
		View: s.View.Scratch(path), Kept: s.Kept, options: s.options, kinds: s.kinds, world: s.world, indexes: s.indexes,
		keptDescriptions: s.keptDescriptions, changes: incremental.Changes{View: s.View},
	}
}

// Skills reads and parses all the skills in the scope. The snapshot keeps none of their texts.
func (sc Scope) Skills() []*resolve.Skill {
	judged := sc.JudgedSkills()
	skills := make([]*resolve.Skill, len(judged))
	parallel.Each(len(judged), func(i int) { skills[i] = sc.inScratch(judged[i]).Open() })
	return skills
}

// inScratch returns a skill with a view that drops its texts with it.
func (s *Snapshot) inScratch(sk *resolve.Judged) *resolve.Judged {
	return sk.In(s.View.Scratch(sk.Site.FilesOf(sk.Path)))
}

// skillsAt judges the paths that are skill files.
func (s *Snapshot) skillsAt(paths []string) []*resolve.Judged {
	skills := make([]*resolve.Judged, len(paths))
	parallel.Each(len(paths), func(i int) { skills[i], _ = s.Judged(paths[i]) })
	return slices.DeleteFunc(skills, func(sk *resolve.Judged) bool { return sk == nil })
}
