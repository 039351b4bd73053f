package text

import (
	"math/rand/v2"
	"testing"
	"unicode"
)

func TestNarrowTextIsMeasuredAsTheLibraryDoes(t *testing.T) {
	var narrow []rune
	for c := range unicode.MaxRune {
		if isNarrow(string(c)) {
			narrow = append(narrow, c)
		}
	}
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range narrow {
		runes := []rune{c, c}
		for range r.IntN(8) {
			runes = append(runes, narrow[r.IntN(len(narrow))], c)
		}
		s, n := string(runes), r.IntN(len(runes)+2)
		library := terminal()
		if Width(s) != library.StringWidth(s) || Width(string(c)) != library.RuneWidth(c) {
			t.Errorf("%q has %d columns, not %d", s, library.StringWidth(s), Width(s))
		}
		if FirstColumns(s, n) != library.Truncate(s, n, "") || LastColumns(s, n) != library.TruncatePrefix(s, n, "") {
			t.Errorf("%q is cut to %d columns as %q and %q", s, n, FirstColumns(s, n), LastColumns(s, n))
		}
	}
}
