package files

import (
	"iter"
	"path/filepath"
	"slices"
	"sort"
	"strings"
)

const separator = string(filepath.Separator)

// Child joins a clean folder path and one name, faster than filepath.Join.
func Child(dir, name string) string {
	if strings.HasSuffix(dir, separator) {
		return dir + name
	}
	return dir + separator + name
}

// Parent returns the folder of a clean path, faster than filepath.Dir.
func Parent(path string) string {
	end := strings.LastIndexByte(path, filepath.Separator)
	if end > len(filepath.VolumeName(path)) {
		return path[:end]
	}
	return filepath.Dir(path)
}

// Below returns path relative to dir, with slashes, if it is inside dir. For dir itself it returns "". Both paths
// must be clean and absolute. Links are not followed.
func Below(dir, path string) (rel string, ok bool) { return below(dir, path, separator) }

func below(dir, path, separator string) (rel string, ok bool) {
	rest, ok := strings.CutPrefix(path, dir)
	if !ok || dir == "" {
		return "", false
	}
	if rest != "" && !strings.HasSuffix(dir, separator) {
		if rest, ok = strings.CutPrefix(rest, separator); !ok {
			return "", false
		}
	}
	return strings.ReplaceAll(rest, separator, "/"), true
}

// Within reports whether path is dir or is inside it.
func Within(dir, path string) bool {
	_, ok := Below(dir, path)
	return ok
}

// Show formats path for a user whose current folder is dir. The result has slashes. It is relative if path is
// inside dir, and absolute otherwise.
func Show(dir, path string) string {
	switch rel, ok := Below(dir, path); {
	case !ok:
		return filepath.ToSlash(path)
	case rel == "":
		return "."
	default:
		return rel
	}
}

// Upward yields dir and each folder above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at); {
			parent := Parent(at)
			if parent == at {
				return
			}
			at = parent
		}
	}
}

// SortedBelow returns the part of some sorted paths that is inside dir.
func SortedBelow(sorted []string, dir string) []string {
	prefix := Child(dir, "")
	start, _ := slices.BinarySearch(sorted, prefix)
	rest := sorted[start:]
	end := sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i], prefix) })
	return rest[:end:end]
}
