package javascript

import (
	"strconv"
	"strings"
	"unicode/utf16"
)

// decode returns the value of what is between the quotes of a string or template.
func decode(raw string) string {
	raw = strings.ReplaceAll(raw, "\r\n", "\n")
	if !strings.Contains(raw, `\`) {
		return raw
	}
	var out strings.Builder
	for {
		plain, rest, _ := strings.Cut(raw, `\`)
		out.WriteString(plain)
		if rest == "" {
			return out.String()
		}
		value, length := escape(rest)
		out.WriteString(value)
		raw = rest[length:]
	}
}

// escape returns the value and the length of what follows a backslash.
func escape(rest string) (value string, length int) {
	if i := strings.IndexByte("bfnrtv0", rest[0]); i >= 0 {
		return "\b\f\n\r\t\v\x00"[i : i+1], 1
	}
	if rest[0] == '\n' {
		return "", 1
	}
	r, length := codePoint(rest)
	if length == 0 {
		return rest[:1], 1
	}
	if next, ok := strings.CutPrefix(rest[length:], `\`); ok && utf16.IsSurrogate(r) {
		low, more := codePoint(next)
		return string(utf16.DecodeRune(r, low)), length + 1 + more
	}
	return string(r), length
}

// codePoint reads x41, u0041 or u{41}. The length is 0 for anything else.
func codePoint(rest string) (r rune, length int) {
	var digits string
	switch {
	case strings.HasPrefix(rest, "u{"):
		length = strings.IndexByte(rest[:min(len(rest), 12)], '}') + 1
		digits = rest[2:max(2, length-1)]
	case strings.HasPrefix(rest, "u") && len(rest) >= 5:
		digits, length = rest[1:5], 5
	case strings.HasPrefix(rest, "x") && len(rest) >= 3:
		digits, length = rest[1:3], 3
	}
	value, err := strconv.ParseUint(digits, 16, 21)
	if err != nil {
		return 0, 0
	}
	return rune(value), length
}
