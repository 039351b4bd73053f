package terminal

import (
	"path/filepath"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// Paths has the folders that the paths in a report are relative to.
type Paths struct {
	Dir  string // the working directory
	Home string
}

// Absolute returns the full path for one that the user typed, or that Show returned.
func (p Paths) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.Dir, path)
}

// Show returns a path in the form that every report uses. An empty path stays empty.
func (p Paths) Show(path string) string {
	if path == "" {
		return ""
	}
	return files.Show(p.Dir, path)
}

// Brief shortens the result of Show for a table, where the home folder is "~".
func (p Paths) Brief(shown string) string {
	if rel, ok := files.Below(p.Home, filepath.FromSlash(shown)); ok {
		return "~/" + rel
	}
	return shown
}

// PathOf returns a path as an argument of a message.
func (p Paths) PathOf(path string) message.Path { return message.Path{Full: path, Shown: p.Show(path)} }

// Printable escapes the line breaks and control characters in a path.
func Printable(path message.Path) message.Path {
	path.Shown = text.Printable(path.Shown)
	return path
}
