package settings

import (
	"path/filepath"
	"slices"

	"skillsp/internal/files"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
)

// Manifest reads a JSON file that describes a plugin or stores a runtime's
// state. Unlike settings it gets no findings, and may be read at any time.
func Manifest(s *driver.Setup, path string) File {
	f := File{Setup: s, Path: path}
	if path != "" && s.View.IsFile(path) {
		file := s.View.Read(path)
		f.Src, f.Root = file.Text, JSON.of(file).Root
	}
	return f
}

// PathsIn returns the paths that a string or a list names, except those outside dir.
func PathsIn(dir string, n *tree.Node) []string {
	var paths []string
	for _, entry := range append(slices.Clone(n.Elements()), n) {
		path := filepath.Join(dir, entry.Str())
		if entry.Str() != "" && !filepath.IsAbs(entry.Text) && files.Within(dir, path) {
			paths = append(paths, path)
		}
	}
	return paths
}
