package files

import "path/filepath"

// Outdated reports whether a change at a real path touches an answer that the
// view gave about it or, if the path came or went, about its folder.
func (v *View) Outdated(path string, comesOrGoes bool) bool {
	_, read := v.contents.Known(path)
	_, listed := v.listings.Known(path)
	_, stated := v.stats.Known(path)
	_, folderListed := v.listings.Known(filepath.Dir(path))
	return read || listed || comesOrGoes && (stated || folderListed)
}
