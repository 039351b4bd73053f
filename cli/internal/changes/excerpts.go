package changes

import (
	"slices"
	"strings"

	"skillsp/internal/text"
)

// differingParts leaves out what two texts start and end with alike, but for a little context.
func differingParts(before, after string) (string, string) {
	const context, longest = 24, 180
	a, b := []rune(before), []rune(after)
	start, end, shorter := 0, 0, min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for end < shorter-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	// The context starts and ends with a whole word, in a script that has spaces.
	from, drop := max(0, start-context), max(0, end-context)
	if i := slices.Index(a[from:start], ' '); from > 0 && i >= 0 {
		from += i + 1
	}
	for i := drop; drop > 0 && i < end; i++ {
		if a[len(a)-1-i] == ' ' {
			drop = i + 1
			break
		}
	}
	part := func(all []rune) string {
		return clipped(strings.Repeat("…", min(from, 1))+string(all[from:len(all)-drop])+strings.Repeat("…", min(drop, 1)), longest)
	}
	return part(a), part(b)
}

// clipped masks keys first, since the start of one would not be known for a key.
func clipped(s string, most int) string {
	s = text.Mask(s)
	if short := text.CodePoints.Cut(s, most); len(short) < len(s) {
		if space := strings.LastIndexByte(short, ' '); space > len(short)*3/4 {
			short = short[:space]
		}
		return short + "…"
	}
	return s
}
