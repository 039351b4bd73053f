package text

import (
	"path/filepath"
	"strings"

	"skillsp/internal/keys"
)

// Mask replaces the keys in s with asterisks, except for their prefixes. Offsets, lines, quotes
// and escapes stay as they are, so JSON stays JSON.
func Mask(s string) string { return mask(s, keys.In(s)) }

// MaskFile is like Mask, but for the whole text of a file, whose name may help to find more keys. In UTF-16 the
// position of a key is not known, so a file that has a key is masked completely.
func MaskFile(path, src string) string {
	name := filepath.ToSlash(path)
	if strings.Contains(src, "\x00") && len(keys.InText(name, src)) > 0 {
		return mask(src, []keys.Key{{End: len(src)}})
	}
	return mask(src, keys.InNamed(name, src))
}

func mask(s string, found []keys.Key) string {
	if len(found) == 0 {
		return s
	}
	masked := []byte(s)
	for _, key := range found {
		for i := key.Start + key.Public; i < key.End; i++ {
			switch c := s[i]; {
			case c == '\\' && i+1 < len(s) && s[i+1] == 'u':
				i += len("u0000")
			case c == '\\':
				i++
			case ' ' < c && c <= '~' && c != '"' && c != ',':
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}
