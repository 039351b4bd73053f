package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"skillsp/internal/message"
)

// Nearest returns the candidate that word most likely misspells, or "". It
// ignores letter case and allows one typo, or two in a long word.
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
	var letters letterCounts
	for _, r := range lower {
		letters[int(r)%len(letters)]++
	}
	for _, c := range candidates {
		gap := utf8.RuneCountInString(c) - length
		if c == word || gap > allowed || -gap > allowed {
			continue
		}
		other := strings.ToLower(c)
		if letters.missing(other) > allowed {
			continue
		}
		if d := edlib.OSADamerauLevenshteinDistance(lower, other); d <= allowed {
			best, allowed = c, d-1
		}
	}
	return best
}

// letterCounts says how often a word has each letter. Some letters share a count.
type letterCounts [128]int32

// missing counts the letters of a word that are not in have. Each of them needs at least one typo, so this rules
// out most candidates much faster than the edit distance does.
func (have letterCounts) missing(word string) (n int) {
	for _, r := range word {
		i := int(r) % len(have)
		have[i]--
		if have[i] < 0 {
			n++
		}
	}
	return n
}

// LowerWords returns the runs of letters and digits in s, in lower case.
func LowerWords(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Excerpt shortens s to one line that fits in a message.
func Excerpt(s string) string {
	const maxLength = 60
	short := Mask(CodePoints.Cut(s, 4*maxLength))
	short = CodePoints.Cut(short, maxLength)
	line, _, more := strings.Cut(short, "\n")
	if more || len(short) < len(s) {
		return line + "…"
	}
	return short
}

// Squeeze turns each run of white space into one space, and trims.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

// Quote returns an excerpt of s in double quotes.
func Quote(s string) message.Message { return message.New(`"%s"`, Excerpt(s)) }
