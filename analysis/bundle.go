package analysis

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/base/files"
	"skillsp/internal/base/memo"
	"skillsp/internal/skill"
	"skillsp/resolve"
)

// Bundled lists a skill's files, relative to its folder and the nearest first.
func Bundled(s *resolve.Skill) []string { return slices.Clone(bundled(s, s.Dir)) }

type bundleKey struct{ dir string }

// bundled lists the files of the skill in dir, relative to it and the nearest
// first. It leaves out hidden files, dependencies and skills within the skill.
func bundled(s *resolve.Skill, dir string) []string {
	if s.Flat && dir == s.Dir {
		return nil
	}
	view := s.Site.View
	return memo.Of(view.Layout, bundleKey{dir}, func() []string {
		// A SKILL.md may stand at the top of a whole repository.
		const mostFolders = 200
		var found []string
		queue := []string{""}
		for i := 0; i < len(queue) && i < mostFolders; i++ {
			entries, _ := view.List(filepath.Join(dir, filepath.FromSlash(queue[i])))
			if _, nested := files.Find(entries, skill.FileName); nested && i > 0 {
				continue
			}
			for _, e := range entries {
				switch {
				case e.Name[0] == '.' || e.Name == "node_modules" || e.Name == "__pycache__":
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

// namesakes returns the paths that end in a file name.
func namesakes(paths []string, name string) []string {
	var same []string
	for _, p := range paths {
		if p[strings.LastIndexByte(p, '/')+1:] == name {
			same = append(same, p)
		}
	}
	return same
}
