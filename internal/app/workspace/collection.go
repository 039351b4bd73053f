package workspace

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"skillsp/internal/base/files"
	"skillsp/internal/naming"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// nameIndex is how the skills below a folder wrote their names in one view.
type nameIndex struct {
	baseline
	tally     *naming.Tally
	styles    map[string]naming.Style   // by path
	tolerated map[naming.Style][]string // the paths, sorted
}

// collection counts how the skills of a skill's repository, or else of its project, write their names.
func (s *Snapshot) collection(of *resolve.Skill) *naming.Tally {
	return s.tallies.Get(cmp.Or(s.View.GitRoot(of.Dir), of.Site.Project), func(top string) *naming.Tally {
		index := s.names.Get(top, s.indexNames)
		edited, ok := index.editedIn(s.View)
		if !ok {
			return s.indexNames(top).tally
		}
		tally := index.without(edited)
		for _, path := range edited {
			tally.Add(path, s.nameOf(path), filepath.Base(files.Parent(path)))
		}
		return tally
	})
}

func (s *Snapshot) nameOf(path string) string {
	return skill.Of(s.View.Read(path)).Front.Root.Get("name").Str()
}

func (s *Snapshot) indexNames(top string) *nameIndex {
	paths := slices.DeleteFunc(Scope{s, []string{top}}.Subjects(), func(path string) bool { return filepath.Base(path) != skill.FileName })
	index := &nameIndex{newBaseline(s.View, paths), new(naming.Tally), map[string]naming.Style{}, map[naming.Style][]string{}}
	for _, path := range paths {
		name, folder := s.nameOf(path), filepath.Base(files.Parent(path))
		index.tally.Add(path, name, folder)
		if style := naming.StyleOf(name, folder); style != "" {
			if index.styles[path] = style; naming.Tolerated(name) {
				index.tolerated[style] = append(index.tolerated[style], path)
			}
		}
	}
	return index
}

// without returns the tally of all but some of the skills.
func (index *nameIndex) without(paths []string) *naming.Tally {
	tally := &naming.Tally{Skills: index.tally.Skills - len(paths), ByStyle: maps.Clone(index.tally.ByStyle)}
	for _, path := range paths {
		style, ok := index.styles[path]
		if !ok {
			continue
		}
		use, all := naming.Use{Skills: tally.ByStyle[style].Skills - 1}, index.tolerated[style]
		if i := slices.IndexFunc(all, func(other string) bool { return !slices.Contains(paths, other) }); i >= 0 {
			use.First = all[i]
		}
		tally.ByStyle[style] = use
	}
	return tally
}
