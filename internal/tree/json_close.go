package tree

import (
	"slices"
	"strings"
)

// CloseJSON completes a JSON text that ends inside a string. If that string
// is a key, it gets the given value.
func CloseJSON(src, value string) string {
	var closers []byte
	last := byte(0) // the punctuation before the string
	for at := 0; at < len(src); at++ {
		c, rest := src[at], src[at:]
		switch {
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
			closers = append(closers, '}')
			last = c
		case c == '[':
			closers = append(closers, ']')
			last = c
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
