package text

import "skillsp/internal/base/keys"

// Mask stars out the keys in s, all but their prefixes. Offsets, lines, quotes
// and escapes stay as they are, so JSON stays JSON.
func Mask(s string) string {
	found := keys.In(s)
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
