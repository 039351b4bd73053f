package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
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

// Skills returns the skills in the scope.
func (sc Scope) Skills() []*resolve.Skill { return sc.skillsAt(sc.Subjects()) }

// skillsAt judges the paths that are skill files.
func (s *Snapshot) skillsAt(paths []string) (skills []*resolve.Skill) {
	for _, path := range paths {
		if sk, ok := s.Skill(path); ok {
			skills = append(skills, sk)
		}
	}
	return skills
}
