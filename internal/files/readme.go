package files

import "strings"

// Readmes returns the README files of a folder, in any language and format.
func (v *View) Readmes(dir string) (readmes []*File) {
	entries, _ := v.List(dir)
	for _, e := range entries {
		if e.Kind == Regular && strings.HasPrefix(strings.ToLower(e.Name), "readme") {
			readmes = append(readmes, v.Read(Child(dir, e.Name)))
		}
	}
	return readmes
}
