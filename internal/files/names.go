package files

import (
	"path/filepath"
	"slices"
	"strings"
)

// IsPresent is Exists that counts a link to nothing too.
func (v *View) IsPresent(path string) bool {
	entry := v.Stat(path)
	return entry.Kind != Missing || entry.Link
}

// Target returns what a link holds, as it was written, or "".
func (v *View) Target(link string) string {
	target, _ := v.backend.target(v.inRealFolder(link))
	return filepath.ToSlash(target)
}

// Spelled returns a path in the letter case that its folders list, as a disk
// that ignores case would understand it.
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
