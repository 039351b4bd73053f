package workspace

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"sort"
	"strings"

	"skillsp/analysis/naming"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// nameIndex is how the skills below a folder wrote their names in one view.
type nameIndex struct {
	baseline
	tally     *naming.Tally
	styles    map[string]naming.Style   // by path
	tolerated map[naming.Style][]string // the paths, sorted
}

// skillList is the skill files below a folder, with one path for each.
type skillList struct {
	paths  []string // sorted
	byReal map[string]string
}

// collection counts how a skill's collection writes its names. That is the widest folder
// around it, up to its repository or project, in which its own style is a convention.
func (s *Snapshot) collection(of *resolve.Skill) *naming.Tally {
	top := cmp.Or(s.View.GitRoot(of.Dir), of.Site.Project)
	all := s.skillLists.Get(top, s.skillFilesOf)
	style := naming.StyleOf(s.nameOf(of.Path), filepath.Base(of.Dir))
	tally := s.tallyOf(folderIn{top, top}, all)
	rel, _ := files.Below(top, files.Parent(files.Parent(all.byReal[s.View.Real(of.Path)])))
	for dir := top; rel != "" && !tally.IsConvention(style); {
		var name string
		name, rel, _ = strings.Cut(rel, "/")
		dir = files.Child(dir, name)
		tally = s.tallyOf(folderIn{top, dir}, all)
	}
	return tally
}

// folderIn is a folder, as a walk from top finds it.
type folderIn struct{ top, dir string }

func (s *Snapshot) skillFilesOf(top string) skillList {
	subjects := Scope{s, []string{top}}.Subjects()
	paths, _ := s.distinct(slices.DeleteFunc(subjects, func(path string) bool { return filepath.Base(path) != skill.FileName }))
	r := skillList{paths, make(map[string]string, len(paths))}
	for _, path := range paths {
		r.byReal[s.View.Real(path)] = path
	}
	return r
}

func (r skillList) below(dir string) []string {
	prefix := strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
	start, _ := slices.BinarySearch(r.paths, prefix)
	rest := r.paths[start:]
	return rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i], prefix) })]
}

func (s *Snapshot) tallyOf(folder folderIn, all skillList) *naming.Tally {
	return s.tallies.Get(folder, func(folderIn) *naming.Tally {
		paths := all.below(folder.dir)
		index := s.names.Get(folder, func(folderIn) *nameIndex { return s.indexNames(paths) })
		edited, ok := index.editedIn(s.View)
		if !ok {
			return s.indexNames(paths).tally
		}
		tally := index.without(edited)
		for _, path := range edited {
			tally.Add(path, s.nameOf(path), filepath.Base(files.Parent(path)))
		}
		return tally
	})
}

func (s *Snapshot) nameOf(path string) string {
	return resolve.Document(s.View.Read(path)).Front.Root.Get("name").Str()
}

func (s *Snapshot) indexNames(paths []string) *nameIndex {
	index := &nameIndex{newBaseline(s.View, paths), new(naming.Tally), map[string]naming.Style{}, map[naming.Style][]string{}}
	for _, path := range paths {
		name, folder := s.nameOf(path), filepath.Base(files.Parent(path))
		index.tally.Add(path, name, folder)
		if style := naming.StyleOf(name, folder); style.Form != naming.NoForm {
			index.styles[path] = style
			if naming.Tolerated(name) {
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
		use := naming.Use{Skills: tally.ByStyle[style].Skills - 1}
		all := index.tolerated[style]
		if i := slices.IndexFunc(all, func(other string) bool { return !slices.Contains(paths, other) }); i >= 0 {
			use.First = all[i]
		}
		tally.ByStyle[style] = use
	}
	return tally
}
