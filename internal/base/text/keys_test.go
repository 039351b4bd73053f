package text

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMaskFindsAKeyAtAnyOffset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"a", "żółw", "some-rather-long-kebab-name", "\n", "", "nineteen_characters"}
	for range 2000 {
		var before strings.Builder
		for range random.IntN(12) {
			before.WriteString(words[random.IntN(len(words))] + " ")
		}
		after := strings.Repeat(" x", random.IntN(3))
		got, want := Mask(before.String()+"AKIA"+strings.Repeat("Q7", 8)+after), before.String()+"AKIA"+strings.Repeat("*", 16)+after
		if got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}
