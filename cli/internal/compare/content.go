package compare

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/git"
)

// content is some of the files and folders below a folder.
type content struct {
	dir   string
	paths []string
}

// only returns other files and folders below the same folder, given their names relative to it.
func (c content) only(names []string) content {
	other := content{dir: c.dir}
	for _, name := range names {
		other.paths = append(other.paths, filepath.Join(c.dir, filepath.FromSlash(name)))
	}
	return other
}

// names returns the paths of the files that git does not ignore, by their names relative to the folder.
func (c content) names(view *files.View) map[string]string {
	found := map[string]string{}
	add := func(path string) {
		if name, ok := files.Below(c.dir, path); ok {
			found[name] = path
		}
	}
	walker := files.Walker{View: view, Way: func(string) files.Way { return files.Linked }}
	walker.Visit = func(dir string, entries []files.Entry, _ error) { // The command check reports a folder that cannot be read.
		for _, e := range entries {
			if e.Kind == files.Regular {
				add(files.Child(dir, e.Name))
			}
		}
	}
	for _, path := range c.paths {
		if view.IsFolder(path) {
			walker.Walk(path)
		} else if view.IsFile(path) {
			add(path)
		}
	}
	return found
}

// changedFiles returns the names of the files that were added, removed or changed, sorted.
func (c *comparison) changedFiles(before, after content) []string {
	was, is := before.names(c.before.View), after.names(c.after.View)
	all := maps.Clone(was)
	maps.Copy(all, is)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		return was[name] != "" && is[name] != "" && c.sameFile(was[name], is[name])
	})
}

func (c *comparison) sameFile(before, after string) bool {
	wasExecutable, _ := git.IsExecutable(c.before.View, before)
	isExecutable, known := git.IsExecutable(c.after.View, after)
	if known && isExecutable != wasExecutable {
		return false
	}
	was, is := c.before.View.Read(before), c.after.View.Read(after)
	if was.Err != nil || is.Err != nil { // For example, a file may be too large to keep in memory.
		a, _ := c.before.View.Digest(before) // Two files that cannot be read count as equal.
		b, _ := c.after.View.Digest(after)
		return bytes.Equal(a, b)
	}
	return was.Text == is.Text
}
