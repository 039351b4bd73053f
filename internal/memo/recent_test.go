package memo

import (
	"strings"
	"testing"
)

func TestRecentGivesEachKeyItsOwnResult(t *testing.T) {
	var lengths Recent[int]
	computed := 0
	var length func(string) int
	length = func(key string) int {
		computed++
		if key == "" {
			return 0
		}
		return 1 + lengths.Get(key[1:], length)
	}
	for _, want := range []int{1000, 3, 700, 1000} { // more keys than slots
		key := strings.Repeat("a", want)
		got := lengths.Get(key, length)
		computed = 0
		again := lengths.Get(key, length)
		if got != want || again != want || computed > 0 {
			t.Errorf("a key of %d bytes gives %d, and then %d after %d computations", want, got, again, computed)
		}
	}
}
