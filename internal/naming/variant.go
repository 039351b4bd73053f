package naming

import (
	"slices"
	"strings"
	"unicode"

	"skillsp/internal/base/text"
)

// IsVariant reports whether a name is a longer, shorter or translated form of its
// folder's name. One that was left over from a copy, or has a typo, is not.
func IsVariant(name, folder string) bool {
	if strings.ContainsFunc(name, text.IsUnspaced) != strings.ContainsFunc(folder, text.IsUnspaced) {
		return true
	}
	short, long := wordsOf(name), wordsOf(folder)
	if len(short) > len(long) {
		short, long = long, short
	}
	return len(short) > 0 && !slices.ContainsFunc(short, func(word string) bool { return !slices.Contains(long, word) })
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
