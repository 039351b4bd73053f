package text

import "strings"

// CodeSpan writes a line as a Markdown code span that nothing in it can end.
func CodeSpan(s string) string {
	s = Printable(s)
	ticks := ticksFor(s, "`")
	if len(ticks) > 1 {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

// CodeBlock writes lines as a Markdown code block that nothing in them can end.
func CodeBlock(s string) string {
	ticks := ticksFor(s, "```")
	return ticks + "text\n" + strings.TrimRight(PrintableLines(s), "\n") + "\n" + ticks
}

// ticksFor returns a run of backticks that is longer than any in s.
func ticksFor(s, shortest string) string {
	longest, run := len(shortest)-1, 0
	for i := range len(s) {
		run++
		if s[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}
