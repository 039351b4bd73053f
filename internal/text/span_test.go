package text

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestApplyTakesEditsInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		var src, want string
		var edits []Edit
		for range r.IntN(6) {
			kept, old, replacement := randomText(r), "x"+randomText(r), randomText(r)
			start := len(src + kept)
			src, want = src+kept+old, want+kept
			if r.IntN(2) == 0 {
				edits, want = append(edits, Edit{At(start), "+"}), want+"+"
			}
			edits, want = append(edits, Edit{Span{start, len(src)}, replacement}), want+replacement
		}
		r.Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })
		given := slices.Clone(edits)
		got := Apply(src, edits)
		if got != want || !slices.Equal(edits, given) {
			t.Fatalf("Apply(%q, %v) = %q and leaves %v, want %q", src, given, got, edits, want)
		}
	}
}

func TestApplyKeepsTheOrderOfInsertions(t *testing.T) {
	if got := Apply("ad", []Edit{{At(1), "b"}, {At(2), "e"}, {At(1), "c"}}); got != "abcde" {
		t.Errorf("got %q", got)
	}
}
