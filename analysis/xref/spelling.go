package xref

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/analysis/quoting"
	"skillsp/internal/files"
	"skillsp/internal/text"
)

// spelledOut reads a path whose names contain spaces or other special characters.
// Only the names on the disk can show where such a path ends. It returns the
// path without escapes, and the length of its spelling at the start of src.
func spelledOut(view *files.View, base, src string) (path string, length int, ok bool) {
	for {
		name, size := nameAt(view, filepath.Join(base, filepath.FromSlash(path)), src[length:])
		if size == 0 {
			break
		}
		path, length = path+name, length+size
		if !strings.HasPrefix(src[length:], "/") {
			break
		}
		path, length = path+"/", length+1
	}
	return path, length, strings.ContainsFunc(path, quoting.IsSpecial)
}

// nameAt returns the longest name in a folder with which src starts.
func nameAt(view *files.View, dir, src string) (name string, size int) {
	for _, dots := range []string{".", ".."} {
		if strings.HasPrefix(src, dots+"/") {
			return dots, len(dots)
		}
	}
	entries, _ := view.List(dir)
	for _, e := range entries {
		if n := spellingOf(e.Name, src); n > size && endsName(src[n:]) {
			name, size = e.Name, n
		}
	}
	return name, size
}

func endsName(rest string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, "."))
	return text.IsUnspaced(next) || !unicode.In(next, unicode.L, unicode.M, unicode.N) && next != '_' && next != '-'
}

// spellingOf returns the length of a name at the start of src, with the escapes
// of a shell, a string or a link, or 0.
func spellingOf(name, src string) (size int) {
	for _, r := range name {
		rest, char := src[size:], string(r)
		if !quoting.IsSpecial(r) {
			if !strings.HasPrefix(rest, char) {
				return 0
			}
			size += len(char)
			continue
		}
		bare := strings.TrimLeft(rest, `\`)
		escapes, percent := len(rest)-len(bare), fmt.Sprintf("%%%02X", r)
		switch {
		case r == '\\' && escapes > 0:
			size += escapes
		case r == '\'' && strings.HasPrefix(bare, char):
			size += len(rest) - len(strings.TrimLeft(rest, `\'`)) // '' in YAML, '\'' in a shell
		case strings.HasPrefix(rest, percent):
			size += len(percent)
		case strings.HasPrefix(bare, char):
			size += escapes + len(char)
		default:
			return 0
		}
	}
	return size
}
