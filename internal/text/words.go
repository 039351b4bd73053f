package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"skillsp/internal/message"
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
	var letters letterCounts
	for _, r := range lower {
		letters[int(r)%len(letters)]++
	}
	for _, c := range candidates {
		if gap := utf8.RuneCountInString(c) - length; c == word || gap > allowed || -gap > allowed {
			continue
		}
		other := strings.ToLower(c)
		if letters.lacking(other) > allowed {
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

// lacking counts the letters of a word that are not among these. Each takes a slip
// of its own, which rules out most candidates far sooner than their distance does.
func (have letterCounts) lacking(word string) (n int) {
	for _, r := range word {
		i := int(r) % len(have)
		if have[i]--; have[i] < 0 {
			n++
		}
	}
	return n
}

// Join lists words as prose: "a, b and c" for the conjunction "and".
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// JoinFirst names the first few words, and counts the rest: "a, b and 3 more".
func JoinFirst(words []string, most int) string {
	if len(words) > most {
		words = append(words[:most:most], Number(len(words)-most)+" more")
	}
	return Join(words, "and")
}

// LowerWords returns the runs of letters and digits in s, in lower case.
func LowerWords(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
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

// Squeeze turns each run of white space into one space, and trims.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

// Quote returns an excerpt of s in double quotes.
func Quote(s string) string { return `"` + Excerpt(s) + `"` }

// Quoted returns an excerpt of s in double quotes.
func Quoted(s string) message.Message { return message.New(`"%s"`, Excerpt(s)) }
