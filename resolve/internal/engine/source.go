package engine

import (
	"skillsp/resolve/internal/driver"
)

// replaces reports whether a plugin that is being edited stands in for the
// installed one that brings another source. That one then loads nothing at all.
func replaces(src, installed *driver.Source) bool {
	if src.Exclusion != nil && src.Exclusion.Unused {
		return false
	}
	return src.Plugin != "" && installed.Plugin != "" && src.Prefix != "" && src.Prefix == installed.Prefix
}

// sourceKey is equal for two sources that hold and judge the same files.
type sourceKey struct {
	driver.Source
	exclusion driver.Exclusion
}

func keyOf(src *driver.Source) sourceKey {
	key := sourceKey{Source: *src}
	key.Exclusion = nil
	if src.Exclusion != nil {
		key.exclusion = *src.Exclusion
	}
	return key
}
