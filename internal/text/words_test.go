package text

import (
	"math/rand/v2"
	"testing"

	"github.com/hbollon/go-edlib"
)

func TestNearestMissesNoTypo(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("abá发") // a and á share a count
	word := func(length int) string {
		picked := make([]rune, length)
		for i := range picked {
			picked[i] = letters[random.IntN(len(letters))]
		}
		return string(picked)
	}
	for range 20_000 {
		typed, meant := word(4), word(3+random.IntN(3))
		if found := Nearest(typed, []string{meant}) != ""; found != (edlib.OSADamerauLevenshteinDistance(typed, meant) == 1) {
			t.Fatalf("%q for %q: %v", typed, meant, found)
		}
	}
}
