package shell

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestSimpleCallsAreThoseOfTheParser(t *testing.T) {
	common := strings.Split("a|b/c.sh|-x|1|é|中| | | | |\t|\n|\n| \\\n|\"|'|\"a b\"|'$a'|$A|${B_1}|\"$c/d\"|=|#|.|:|,|+|@|%|~|*|?|_", "|")
	rare := strings.Fields("\\ $ ${ { } [ ] ( ) < > & | ; ! ^ ` \x00 \x01 \xff \uFEFF \uFFFD if then elif else fi while until for in do done case esac " +
		"select function time coproc let declare local export readonly typeset nameref foreach repeat end @test read")
	rare = append(rare, "\r", "\f", "\u00a0")
	random, simple := rand.New(rand.NewPCG(1, 2)), 0
	for range 50_000 {
		var src strings.Builder
		for range random.IntN(12) {
			pieces := common
			if random.IntN(8) == 0 {
				pieces = rare
			}
			src.WriteString(pieces[random.IntN(len(pieces))])
		}
		got, ok := simpleCalls(src.String(), func(string) bool { return true })
		if !ok {
			continue
		}
		simple++
		if want := Parse(src.String()).Calls; !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives %+v, not %+v", src.String(), got, want)
		}
	}
	if simple < 10_000 {
		t.Errorf("only %d texts were simple", simple)
	}
}
