package files

import (
	"iter"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skillsp/internal/glob"
)

// Glob yields the files and folders that a pattern matches, starting from dir, in exact letter case. A pattern that
// ends in a slash matches only folders. "**" enters no link, and neither .git nor node_modules.
func (v *View) Glob(dir, pattern string) iter.Seq[string] {
	pattern, onlyFolders := strings.CutSuffix(pattern, "/")
	base, rest := doublestar.SplitPattern(pattern)
	start := filepath.Join(dir, filepath.FromSlash(base))
	isDeep := strings.Contains(rest, "**")
	return func(yield func(string) bool) {
		if !v.isSpelledFrom(dir, start) {
			return
		}
		for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
			folder := filepath.Join(start, filepath.FromSlash(queue[0]))
			entries, _ := v.List(folder)
			for _, e := range entries {
				rel := queue[0] + e.Name
				fits := e.Kind == Folder || e.Kind == Regular && !onlyFolders
				if fits && glob.Match(rest, rel) && !yield(Child(folder, e.Name)) {
					return
				}
				goesOn := isDeep && !e.Link || strings.Count(rel, "/") < strings.Count(rest, "/")
				if e.Kind == Folder && goesOn && e.Name != ".git" && e.Name != "node_modules" {
					queue = append(queue, rel+"/")
				}
			}
		}
	}
}

// isSpelledFrom reports whether the names that lead from a folder to a path are listed in that letter case. It lists
// no folder above them, since each new file there, as in the home folder, would then outdate the view.
func (v *View) isSpelledFrom(dir, path string) bool {
	for at := path; !Within(at, dir); at = Parent(at) {
		entries, _ := v.List(Parent(at))
		if _, exact := Find(entries, filepath.Base(at)); !exact {
			return false
		}
	}
	return true
}
