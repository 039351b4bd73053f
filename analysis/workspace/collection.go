package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/naming"
	"skillsp/internal/files"
	"skillsp/internal/incremental"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// skillList is the skill files below a folder, with one path for each.
type skillList struct {
	paths  []string // sorted
	byReal map[string]string
}

// collection counts how a skill's collection writes its names. That is the widest folder
// around it, up to its repository or project, in which its own style is a convention.
func (s *Snapshot) collection(of *resolve.Judged) naming.Tally {
	top, all := s.skillsAround(of)
	style := naming.StyleOf(of.WrittenName(), filepath.Base(of.Dir))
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

// skillsAround returns the repository or project of a skill, and the skills in it.
func (s *Snapshot) skillsAround(of *resolve.Judged) (top string, all skillList) {
	top = cmp.Or(s.View.GitRoot(of.Dir), of.Site.Project)
	return top, s.skillLists.Get(top, s.skillFilesOf)
}

func (s *Snapshot) skillFilesOf(top string) skillList {
	subjects := Scope{s, []string{top}}.Subjects()
	paths, _ := s.distinct(slices.DeleteFunc(subjects, func(path string) bool { return filepath.Base(path) != skill.FileName }))
	r := skillList{paths, make(map[string]string, len(paths))}
	for _, path := range paths {
		r.byReal[s.View.Real(path)] = path
	}
	return r
}

type nameIndex = incremental.Index[naming.Named, naming.Tally]

func (s *Snapshot) tallyOf(folder folderIn, all skillList) naming.Tally {
	return s.tallies.Get(folder, func(folderIn) naming.Tally {
		index := s.names.Get(folder, func(folderIn) *nameIndex { return new(nameIndex) })
		return index.Get(s.View, func() []string { return files.SortedBelow(all.paths, folder.dir) }, func(path string) naming.Named {
			return naming.NewNamed(path, resolve.WrittenName(s.View, path), filepath.Base(files.Parent(path)))
		})
	})
}

// keyIn is a key of the frontmatter, among the skills below top.
type keyIn struct{ top, key string }

// isHabit reports whether so many skills of a repository or project have a key that it must be deliberate.
func (s *Snapshot) isHabit(of *resolve.Judged, key string) bool {
	top, all := s.skillsAround(of)
	uses := s.keyUses.Get(keyIn{top, key}, func(keyIn) (n int) {
		for _, path := range all.paths {
			if hasKey(s.View, path, key) {
				n++
			}
		}
		return n
	})
	return naming.IsHabit(uses, len(all.paths))
}

// keyUse is the summary of a file that says whether its frontmatter has a key.
type keyUse struct {
	key   string
	isSet bool
}

func hasKey(view *files.View, path, key string) bool {
	matches := func(known keyUse) bool { return known.key == key }
	return files.Summary(view, path, matches, func(file *files.File) keyUse {
		return keyUse{key, resolve.Document(file).Front.Root.Get(key) != nil}
	}).isSet
}
