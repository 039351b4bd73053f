package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
	"github.com/mattn/go-runewidth"
)

// Nearest returns the candidate that word most likely misspells, or "". It
// ignores letter case and allows one slip, or two in a long word.
func Nearest(word string, candidates []string) string {
	length := utf8.RuneCountInString(word)
	allowed := 0
	switch {
	case length >= 9:
		allowed = 2
	case length >= 4:
		allowed = 1
	}
	best, lower := "", strings.ToLower(word)
	for _, c := range candidates {
		if gap := utf8.RuneCountInString(c) - length; c == word || gap > allowed || -gap > allowed {
			continue
		}
		if d := edlib.OSADamerauLevenshteinDistance(lower, strings.ToLower(c)); d <= allowed {
			best, allowed = c, d-1
		}
	}
	return best
}

// Join lists words as prose: "a, b and c" for the conjunction "and".
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Number writes a count with thousands separators.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with its regular noun: "1 skill", "1,200 skills".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Excerpt shortens s to one line that fits in a message.
func Excerpt(s string) string {
	const most = 60
	short := Mask(CodePoints.Cut(s, 4*most))
	short = CodePoints.Cut(short, most)
	if line, _, more := strings.Cut(short, "\n"); more || len(short) < len(s) {
		return line + "…"
	}
	return short
}

// Quote returns an excerpt of s in double quotes.
func Quote(s string) string { return `"` + Excerpt(s) + `"` }

// Printable spells out the characters that would steer a terminal or reorder
// what it shows, line ends included, and those that start a command in a CI
// log, so that text from a file stays text. It masks keys too.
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
		case IsTag(r):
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

// Width returns the columns that a text takes in a terminal, whatever the locale.
func Width(s string) int { return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(s) }

// IsTag reports whether r is one of Unicode's tag characters, which mirror ASCII and are invisible.
func IsTag(r rune) bool { return 0xE0000 <= r && r <= 0xE007F }
