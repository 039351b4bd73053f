package ide

import (
	"strings"

	"skillsp/internal/text"
)

// code writes a line as a code span that nothing in it can end.
func code(s string) string {
	s = text.Printable(s)
	ticks := ticksFor(s, "`")
	if len(ticks) > 1 {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

// fenced writes lines as a code block that nothing in them can end.
func fenced(s string) string {
	ticks := ticksFor(s, "```")
	return ticks + "text\n" + strings.TrimRight(text.PrintableLines(s), "\n") + "\n" + ticks
}

// ticksFor returns a run of backticks that is longer than any in s.
func ticksFor(s, least string) string {
	longest, run := len(least)-1, 0
	for i := range len(s) {
		if run++; s[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

func paragraphs(parts ...string) string { return strings.Join(parts, "\n\n") }
