package paths

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/memo"
	"skillsp/resolve"
	"skillsp/schema/skill"
)

// Bundled lists a skill's files, relative to its folder and the nearest first.
func Bundled(s *resolve.Skill) []string { return slices.Clone(bundled(s, s.Dir)) }

// Pages returns the paths of a skill's own file and of the Markdown that it bundles for the model.
func Pages(s *resolve.Skill) []string {
	pages := []string{s.Path}
	for _, rel := range bundled(s, s.Dir) {
		if !skill.IsMarkdown(rel) {
			continue
		}
		page := filepath.Join(s.Dir, filepath.FromSlash(rel))
		if IsBundledProse(s, Location{Path: page, Kind: files.Regular}) {
			pages = append(pages, page)
		}
	}
	return pages
}

// BundledWithHidden is like Bundled, but includes the hidden files, which are copied with the skill. The caller must not
// change the result.
func BundledWithHidden(s *resolve.Skill) []string {
	return listBundle(s, bundleKey{dir: s.Dir, withHidden: true})
}

// bundled lists the files of the skill in dir, relative to it and the nearest
// first. It leaves out hidden files, dependencies and skills within the skill.
func bundled(s *resolve.Skill, dir string) []string { return listBundle(s, bundleKey{dir: dir}) }

type bundleKey struct {
	dir        string
	withHidden bool
	withSkills bool // it goes on into the folders of other skills
}

var dependencies = []string{"node_modules", "__pycache__", ".git", ".venv", ".cache"}

func listBundle(s *resolve.Skill, key bundleKey) []string {
	if s.Flat && key.dir == s.Dir {
		return nil
	}
	view := s.View
	return memo.Of(&s.Derived, key, func() []string {
		// A SKILL.md may be at the top of a whole repository.
		const maxFolders = 200
		var found []string
		queue := []string{""}
		for i := 0; i < len(queue) && i < maxFolders; i++ {
			entries, _ := view.List(filepath.Join(key.dir, filepath.FromSlash(queue[i])))
			if _, nested := files.Find(entries, skill.FileName); nested && i > 0 && !key.withSkills {
				continue
			}
			for _, e := range entries {
				switch {
				case e.Name[0] == '.' && !key.withHidden || slices.Contains(dependencies, e.Name):
				case e.Kind == files.Regular:
					found = append(found, queue[i]+e.Name)
				case e.Kind == files.Folder && !e.Link:
					queue = append(queue, queue[i]+e.Name+"/")
				}
			}
		}
		return found
	})
}

// withFileName returns the paths that end in a file name.
func withFileName(paths []string, name string) []string {
	var same []string
	for _, p := range paths {
		if p[strings.LastIndexByte(p, '/')+1:] == name {
			same = append(same, p)
		}
	}
	return same
}
