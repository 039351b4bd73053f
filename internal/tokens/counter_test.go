package tokens

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCounterAgreesWithCount(t *testing.T) {
	pieces := []string{
		" ", " ", "  ", "\n", "\n", "\r\n", "\t", "\u00a0", "/", ".", "- ",
		"```", "'s", "'", "the", "Http", "PDF", "1234", "żółć", "邮件", "。", "\u0301",
	}
	random, counter := rand.New(rand.NewPCG(1, 2)), new(Counter)
	for range 5000 {
		var s strings.Builder
		for range random.IntN(14) {
			s.WriteString(pieces[random.IntN(len(pieces))])
		}
		if got, want := counter.Count(s.String()), Count(s.String()); got != want {
			t.Fatalf("%q has %d tokens, not %d", s.String(), want, got)
		}
	}
}
