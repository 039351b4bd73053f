package tree

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"skillsp/internal/text"
)

func TestTheLastKeyWinsInMapsOfAnyWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for width := 1; width < 3*minIndexed; width++ {
		var pairs []string
		want := map[string]string{}
		for i := range width {
			key := fmt.Sprint("k", random.IntN(width))
			want[key] = fmt.Sprint("v", i)
			pairs = append(pairs, fmt.Sprintf(`"%s": "v%d"`, key, i))
		}
		src := "{" + strings.Join(pairs, ", ") + "}"
		for _, root := range []*Node{ParseJSON(src).Root, ParseYAML(src, text.Span{End: len(src)}).Root} {
			for i := range width + 1 {
				if key := fmt.Sprint("k", i); root.Get(key).Str() != want[key] {
					t.Fatalf("%s of %s is %q, want %q", key, src, root.Get(key).Str(), want[key])
				}
			}
		}
	}
}

func TestMergedKeysAreThoseWithAValue(t *testing.T) {
	root, _ := StrictYAML("a: &a {b: 1, <<: {c: 1}}\n<<: [*a, {d: {e: 1}}, f]\n")
	keys := root.MergedKeys()
	for key, want := range map[string]bool{"a": true, "b": true, "c": true, "d": true, "e": false, "f": false} {
		if keys[key] != want || (root.Merged(key) != nil) != want {
			t.Errorf("%s: in the keys %v, value %v, want %v", key, keys[key], root.Merged(key), want)
		}
	}
}
