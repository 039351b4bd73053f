package changes

import (
	"slices"
	"strings"

	"skillsp/internal/text"
)

// differingParts leaves out the common start and the common end of two texts, except for a little context.
func differingParts(before, after string) (string, string) {
	const context, maxLength = 24, 180
	a, b := []rune(before), []rune(after)
	shorter := min(len(a), len(b))
	start, end := 0, 0 // the lengths of the common start and of the common end
	for start < shorter && a[start] == b[start] {
		start++
	}
	for end < shorter-start && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	// The context starts and ends with a whole word, if the language separates words with spaces.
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
		kept := string(all[from : len(all)-drop])
		if from > 0 {
			kept = "…" + kept
		}
		if drop > 0 {
			kept += "…"
		}
		return clipped(kept, maxLength)
	}
	return part(a), part(b)
}

// clipped shortens a text. It masks keys first, because a key that is cut would not be recognized.
func clipped(s string, maxLength int) string {
	s = text.Mask(s)
	if short := text.CodePoints.Cut(s, maxLength); len(short) < len(s) {
		if space := strings.LastIndexByte(short, ' '); space > len(short)*3/4 {
			short = short[:space]
		}
		return short + "…"
	}
	return s
}
