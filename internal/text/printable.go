package text

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable makes text from a file safe to print. It escapes the characters that would control a terminal or
// reorder its output, including line ends, and those that start a command in a CI log. It also masks keys.
func Printable(s string) string {
	var out strings.Builder
	s = Mask(s)
	out.Grow(len(s))
	command := len(s) - len(strings.TrimLeftFunc(s, unicode.IsSpace))
	for at, r := range s {
		switch {
		case at == command && strings.HasPrefix(s[at:], "::"), r == '#' && strings.HasPrefix(s[at:], "##["):
			fmt.Fprintf(&out, `\u%04X`, r)
		case ' ' <= r && r <= '~':
			out.WriteByte(s[at])
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r != '\t' && (unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)):
			fmt.Fprintf(&out, `\u%04X`, r)
		case isTag(r):
			fmt.Fprintf(&out, `\U%08X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// PrintableLines is Printable for a text that keeps its lines.
func PrintableLines(s string) string {
	lines := strings.Split(strings.ReplaceAll(Mask(s), "\r\n", "\n"), "\n")
	for i := range lines {
		lines[i] = Printable(lines[i])
	}
	return strings.Join(lines, "\n")
}
