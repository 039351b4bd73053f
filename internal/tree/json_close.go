package tree

import (
	"slices"
	"strings"
)

// CloseJSON ends a JSON text that breaks off within a string. If that string
// is a key, it gets the given value.
func CloseJSON(src, value string) string {
	var closers []byte
	last := byte(0) // the punctuation before the string
	for at := 0; at < len(src); at++ {
		switch c, rest := src[at], src[at:]; {
		case c == '"':
			for at++; at < len(src) && src[at] != '"'; at++ {
				if src[at] == '\\' {
					at++
				}
			}
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			at += len(line)
		case strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest, "*/")
			at += len(comment) + 1
		case c == '{':
			closers, last = append(closers, '}'), c
		case c == '[':
			closers, last = append(closers, ']'), c
		case (c == '}' || c == ']') && len(closers) > 0:
			closers = closers[:len(closers)-1]
		case c == ':' || c == ',':
			last = c
		}
	}
	slices.Reverse(closers)
	if len(closers) > 0 && closers[0] == '}' && last != ':' {
		return src + `": ` + value + string(closers)
	}
	return src + `"` + string(closers)
}
