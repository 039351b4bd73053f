package resolve

import (
	"iter"
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/tree"
)

// manifest reads a JSON file that describes a plugin or holds a runtime's
// state. Unlike settings it gets no findings, and may be read at any time.
func (s *setup) manifest(path string) settings {
	f := settings{setup: s, path: path}
	if path != "" && s.View.IsFile(path) {
		file := s.View.Read(path)
		f.src, f.root = file.Text, jsonFormat.of(file).Root
	}
	return f
}

// pathsIn returns the paths that a string or a list names, less those that leave dir.
func pathsIn(dir string, n *tree.Node) []string {
	var paths []string
	for _, entry := range append(slices.Clone(n.Elements()), n) {
		if path := filepath.Join(dir, entry.Str()); entry.Str() != "" && !filepath.IsAbs(entry.Text) && files.Within(dir, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// above yields the folders above a file that could be its plugin: as far as
// its repository reaches, and never the home folder.
func (s *Site) above(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := range files.Upward(filepath.Dir(path)) {
			if dir == s.world.host.Home || !yield(dir) || s.View.Exists(files.Child(dir, ".git")) {
				return
			}
		}
	}
}
