package text

import (
	"strings"
	"unicode"
)

// Parts of a character class in a regular expression.
const (
	// WidePunctuation is the space and the marks of Chinese text.
	WidePunctuation = `\x{3000}-\x{3003}\x{3008}-\x{301F}\x{FF01}-\x{FF0F}\x{FF1A}-\x{FF20}\x{FF3B}-\x{FF40}\x{FF5B}-\x{FF65}“”‘’—`
	// UnspacedLetters are the letters for which IsUnspaced is true.
	UnspacedLetters = `\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}`
)

// IsUnspaced reports whether a character's script puts no space between it and the next word.
func IsUnspaced(r rune) bool {
	return r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// IsPhrase reports whether s may be more than one word.
func IsPhrase(s string) bool {
	return strings.ContainsAny(s, " \t") || strings.ContainsFunc(s, IsUnspaced)
}

// EndsInAny reports whether the last character of s is one of marks.
func EndsInAny(s, marks string) bool { return len(strings.TrimRight(s, marks)) < len(s) }
