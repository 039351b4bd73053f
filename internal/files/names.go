package files

import (
	"path/filepath"
	"slices"
	"strings"
)

// IsPresent is like Exists, but is also true for a broken link.
func (v *View) IsPresent(path string) bool {
	entry := v.Stat(path)
	return entry.Kind != Missing || entry.Link
}

// IsDeadLink reports whether path is a link to nothing.
func (v *View) IsDeadLink(path string) bool {
	entry := v.Stat(path)
	return entry.Link && entry.Kind == Missing
}

// Target returns the target of a link as it was written, or "".
func (v *View) Target(link string) string {
	target, _ := v.backend.target(v.inRealFolder(link))
	return filepath.ToSlash(target)
}

// Spelled returns a path with each name in the letter case that its folder lists. That is the file that a
// case-insensitive file system would open.
func (v *View) Spelled(path string) string {
	dir, name := Parent(path), filepath.Base(path)
	if dir == path {
		return path
	}
	dir = v.Spelled(dir)
	entries, _ := v.List(dir)
	if _, exact := Find(entries, name); !exact {
		if i := slices.IndexFunc(entries, func(e Entry) bool { return strings.EqualFold(e.Name, name) }); i >= 0 {
			name = entries[i].Name
		}
	}
	return Child(dir, name)
}
