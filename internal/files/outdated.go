package files

import (
	"path/filepath"

	"skillsp/internal/memo"
)

// Outdated reports whether a change at a real path touches an answer that the
// view gave about it or, if the path came or went, about its folder.
func (v *View) Outdated(path string, comesOrGoes bool) bool {
	return v.contents.Has(path) || v.listings.Has(path) || comesOrGoes && (v.stats.Has(path) || v.listings.Has(filepath.Dir(path)))
}

// Progress is equal for two views only if they have consulted the same folders.
type Progress struct {
	layout  *memo.Shelf
	answers int
}

// Progress returns how far the view has looked.
func (v *View) Progress() Progress {
	return Progress{v.Layout, v.contents.Len() + v.stats.Len() + v.listings.Len()}
}
