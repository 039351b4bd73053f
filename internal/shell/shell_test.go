package shell

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCalls(t *testing.T) {
	for src, want := range map[string]string{
		`A=1 sh "${ROOT}/a b.sh" 'x y' z\ w`: "sh|${ROOT}/a b.sh|x y|z w",
		"a $(b c) | d":                       "a|$(b c); b|c; d",
		"a && b":                             "a; ?b",
		"a || b":                             "?a; ?b",
		"if a; then b; fi; c":                "?a; ?b; c",
		"a żółć\r\nb \\\r\n 中文\r\n":          "a|żółć; b|中文",
		"a\nb <file> (\n\nc # d":             "a; c",
		"a 'open\nb":                         "b",
		"cat <<E\nno call\nE\nb":             "cat; b",
	} {
		var got []string
		for _, call := range Calls(src) {
			var words []string
			for _, w := range call.Words {
				words = append(words, w.Text)
			}
			got = append(got, map[bool]string{true: "?"}[call.Guarded]+strings.Join(words, "|"))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func TestVariables(t *testing.T) {
	const src = ")\r\nD=1 x $A\"${B}\"'$C'${D:-e} >out 2>&1"
	script := Parse(src)
	var got []string
	for _, v := range script.Calls[0].Words[1].Variables {
		got = append(got, v.Span.In(src))
		if v.Braced != (v.Name != "A") || v.Quoted != (v.Name == "B") || v.Operated != (v.Name == "D") {
			t.Errorf("got %+v", v)
		}
	}
	if !slices.Equal(got, []string{"$A", "${B}", "${D:-e}"}) || !script.Partial ||
		!slices.Equal(script.Assigned, []string{"D"}) || len(script.Writes) != 1 {
		t.Errorf("got %q in %+v", got, script)
	}
}

func TestSpansAreWithinAnyText(t *testing.T) {
	pieces := strings.Split("a, ,\n,\r\n,\",',`,$(,),${,},$x,\\,|,&&,;,<<E,E,>,if ,fi,ż,\xff,\x00,#,=", ",")
	texts := []string{strings.Repeat("$(", 1<<20), strings.Repeat("$(a ", 6000) + strings.Repeat(")", 6000)}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var src strings.Builder
		for range random.IntN(14) {
			src.WriteString(pieces[random.IntN(len(pieces))])
		}
		texts = append(texts, src.String())
	}
	for _, src := range texts {
		for _, call := range Calls(src) {
			for _, w := range call.Words {
				if w.Span.Start < call.Span.Start || w.Span.End < w.Span.Start || w.Span.End > len(src) {
					t.Fatalf("%q: %+v", src, call)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("A=${A:-b} sh \"${ROOT}/a b.sh\" 'x y' z\\ w >out\r\nif a; then `b` $(c <<E\n$D\nE\n); fi\n)\nfor i in 1; do read -r x; done")
	f.Fuzz(func(t *testing.T, src string) {
		for _, call := range Parse(src).Calls {
			for _, word := range call.Words {
				span := word.Span
				if span.Start < 0 || span.Start > span.End || span.End > len(src) {
					t.Errorf("%v is not in %q", span, src)
				}
			}
		}
	})
}
