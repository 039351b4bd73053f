package tree

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestFlatMapIsWhatTheLibraryReads(t *testing.T) {
	keys := []string{"name", "a-b_c", "1", "true", "null", "-", "", " a", "a b", "<<", "---"}
	common := []string{"a", "b c", "1", "true", "null", "中", "é", " ", `"`, "'", `"a: #b"`, `'"'`}
	rare := strings.Split(`: # - ? , [ ] { } & * ! | > % @ ~ . \ \/ --- ... 0x1 `+"` \t \r \n \x00 \x7f \xff \u0085 \u00a0 \u2028 \u3000 \uFEFF \uFFFD \uFFFE 😀 "+slashMask, " ")
	random, flat := rand.New(rand.NewPCG(1, 2)), 0
	pick := func(usual, unusual []string) string {
		if random.IntN(5) == 0 {
			usual = unusual
		}
		return usual[random.IntN(len(usual))]
	}
	for range 50_000 {
		var src strings.Builder
		for range 1 + random.IntN(2) {
			src.WriteString(pick(keys[:5], keys) + ": ")
			for range 1 + random.IntN(4) {
				src.WriteString(pick(common, rare))
			}
			src.WriteString(pick([]string{"\n"}, []string{"\r\n", "", "\r"}))
		}
		got := flatMap(src.String(), 4)
		if got == nil {
			continue
		}
		flat++
		if want, err := decodeAny(src.String(), 4); !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives %+v, not %+v (%v)", src.String(), got, want, err)
		}
	}
	if flat < 5000 {
		t.Errorf("only %d texts were flat", flat)
	}
}
