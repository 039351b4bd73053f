package glob

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTheShortcutsAgreeWithTheExpression(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	random := func(parts ...string) string {
		var out strings.Builder
		for range 1 + r.IntN(5) {
			out.WriteString(parts[r.IntN(len(parts))])
		}
		return out.String()
	}
	matches := 0
	for range 3000 {
		glob, anyCase := random("a", "B", "é", "/", "*", "*", "**/", "?", "[", "]", "[ab]", `\`), r.IntN(4) == 0
		w, expression := NewWildcard(glob, anyCase), compile(glob, anyCase)
		for range 50 {
			path := random("a", "a", "b", "B", "é", "/", "]", "*")
			want := expression != nil && expression.MatchString(bytewise(path))
			if got := w.MayEndIn(path[len(path)-1]) && w.Matches(path); got != want {
				t.Fatalf("%q (any case: %v) gives %v for %q", glob, anyCase, got, path)
			}
			if want {
				matches++
			}
		}
	}
	if matches < 1000 {
		t.Errorf("only %d paths matched", matches)
	}
}
