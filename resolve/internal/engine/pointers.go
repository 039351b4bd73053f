package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
)

// eitherGivesPath reports whether one of two files on the disk gives the path of the other.
func eitherGivesPath(view *files.View, a, b string) bool {
	return filepath.IsAbs(a) && filepath.IsAbs(b) && (givesPath(view, a, b) || givesPath(view, b, a))
}

// givesPath reports whether the text of one file gives the path of another:
// from its own folder, from a folder above, or after a variable.
func givesPath(view *files.View, from, to string) bool {
	const maxLength = 400
	src, name := view.Scratch(from).Read(from).Text, filepath.Base(to)
	target := filepath.ToSlash(to)
	for _, at := range driver.Capped(slices.Collect(text.Occurrences(src, 0, name))) {
		before := src[max(0, at-maxLength):at]
		written := strings.ReplaceAll(before[strings.LastIndexAny(before, "\n\t`\"'(<[@}~")+1:]+name, `\`, "/")
		// A path may contain spaces, and so may the prose before it.
		for rest, more := written, true; more; _, rest, more = strings.Cut(rest, " ") {
			rel := strings.TrimPrefix(rest, "/")
			if filepath.Join(files.Parent(from), filepath.FromSlash(rel)) == to {
				return true
			}
			tail := "/" + strings.TrimPrefix(rel, "./")
			if strings.HasSuffix(target, tail) && !strings.HasSuffix(filepath.ToSlash(from), tail) {
				return true
			}
		}
	}
	return false
}
