package keys

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSkippingLinesLosesNoPassword(t *testing.T) {
	names := []string{"API_KEY", "api_\u212Aey", "secret", "ſecret", "Token", "password", "DB_PASS", "DB_PWD", "auth", "name"}
	pieces := []string{"=", "=", ": ", "h7Gk29xQ", "h7Gk29xQ", "\n", "\r\n", " ", `"`, "'", "é"}
	random, count := rand.New(rand.NewPCG(1, 2)), 0
	for range 10_000 {
		var b strings.Builder
		for range 3 {
			b.WriteString(names[random.IntN(len(names))])
			for range random.IntN(5) {
				b.WriteString(pieces[random.IntN(len(pieces))])
			}
		}
		s := b.String()
		got, want := passwords(s), appendPasswords(nil, s, 0, s)
		if !slices.EqualFunc(got, want, func(a, b Key) bool { return a.Start == b.Start && a.End == b.End }) {
			t.Fatalf("%q gives %v, not %v", s, got, want)
		}
		count += len(want)
	}
	if count < 100 {
		t.Errorf("the texts had only %d passwords", count)
	}
}
