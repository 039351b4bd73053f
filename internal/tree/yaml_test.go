package tree

import (
	"math/rand/v2"
	"strings"
	"testing"

	"skillsp/internal/text"
)

func samples() []string {
	return []string{
		"name: mail\ndescription: Sorts mail. Use when asked.\n",
		"name: 'it''s'\ndescription: \"邮件 \\\"ż\\\" 😀\" # why\nversion: 1.0\n",
		"description: >-\n  folded\n  text\n\nbody: |\n  kept\nnext: one\n  two\n",
		"tags: [a, \"b\", {c: d}]\ntools:\n  - Bash(git diff*)\n  -\n  - k: v\n    l: w\n",
		"metadata:\n  a: &x 1\n  b: *x\n  c: !!str 2\n  d:\n? e\n: f\n",
	}
}

func fragments() []string {
	return append(strings.Split(`:|: | #|#|"|'|[|]|{|}|,|- |&a |*|!|>|@|%|?|\|---|...| |  |邮|😀|x`, "|"),
		"|", "`", "\t", "\n", "\n  ", "\r\n", "\r", "\x00", "\xff", "\u0085", "\u2028", "\u00a0", text.BOM)
}

func mutated(r *rand.Rand) string {
	all, pieces := samples(), fragments()
	src := all[r.IntN(len(all))]
	if r.IntN(4) == 0 {
		src = strings.ReplaceAll(src, "\n", "\r\n")
	}
	for range 1 + r.IntN(3) {
		at := r.IntN(len(src) + 1)
		switch r.IntN(8) {
		case 0:
			src = src[:at]
		case 1, 2:
			src = src[:at] + src[min(at+1+r.IntN(4), len(src)):]
		default:
			src = src[:at] + pieces[r.IntN(len(pieces))] + src[at:]
		}
	}
	return src
}

// spans returns every span of a tree, with those that Locate gives.
func spans(src string, n *Node) []text.Span {
	if n == nil {
		return nil
	}
	all := []text.Span{n.Span}
	if n.Kind == String {
		all = append(all, n.Locate(src, text.Span{Start: len(n.Text) / 2, End: len(n.Text)}))
	}
	for _, item := range n.Items {
		all = append(all, spans(src, item)...)
	}
	for _, pair := range n.Pairs {
		all = append(append(append(all, pair.Span()), spans(src, pair.Key)...), spans(src, pair.Value)...)
	}
	return all
}

// checkSpans fails on a span of a document that is not within a part of src.
func checkSpans(t *testing.T, src string, within text.Span, doc Document) {
	all := spans(src, doc.Root)
	for _, problem := range doc.Problems {
		all = append(all, problem.Span)
		if problem.Repair != nil {
			all = append(all, problem.Repair.Span)
		}
	}
	for _, span := range all {
		if span.Start < within.Start || span.End < span.Start || span.End > within.End {
			t.Fatalf("%q: the span %v is not in %v", src, span, within)
		}
	}
}

func checkYAML(t *testing.T, yaml string) {
	const before = "---\n"
	src, within := before+yaml+"---\nbody", text.Span{Start: len(before), End: len(before + yaml)}
	doc := ParseYAML(src, within)
	checkSpans(t, src, within, doc)
	if _, valid := StrictYAML(strings.TrimPrefix(yaml, text.BOM)); valid != (len(doc.Problems) == 0) {
		t.Errorf("%q: valid is %t, and the problems are %v", yaml, valid, doc.Problems)
	}
}

func TestYAMLSpansStayInsideTheText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		checkYAML(t, mutated(r))
	}
}

func TestYAMLRepairsParse(t *testing.T) {
	r, repaired := rand.New(rand.NewPCG(2, 2)), 0
	for range 5000 {
		src := mutated(r)
		problems := ParseYAML(src, text.Span{End: len(src)}).Problems
		var repairs []text.Edit
		for _, problem := range problems {
			if problem.Repair != nil {
				repairs = append(repairs, *problem.Repair)
			}
		}
		fixed := text.Apply(src, repairs) // panics if two overlap
		if len(repairs) == 0 || len(repairs) < len(problems) {
			continue
		}
		repaired++
		if _, valid := StrictYAML(fixed); !valid {
			t.Errorf("%q is repaired to %q, which does not parse", src, fixed)
		}
	}
	if repaired < 100 {
		t.Errorf("only %d texts were repaired", repaired)
	}
}

func TestWrittenScalarsReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	pieces := append(fragments(), "true", "no", "1", "~", ".", "e")
	for range 5000 {
		r.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		want := strings.ToValidUTF8(strings.Join(pieces[:r.IntN(4)], ""), "")
		forms := []string{ScalarYAML(want)}
		if !strings.ContainsAny(want, "\x00\r\n\u0085\u2028") {
			forms = append(forms, QuoteYAML(want))
		}
		for _, written := range forms {
			if root, _ := StrictYAML("key: " + written + "\n"); !root.Get("key").Is(String) || root.Get("key").Text != want {
				t.Errorf("%q is written as %q, which reads as another value", want, written)
			}
		}
	}
}

// Every short value of the characters that YAML, Go's patterns and people count differently as space.
func TestOddSpaceInAValue(t *testing.T) {
	parts := []string{"", "\r", "\f", "\u0085", "\n ", " ", "#", "# ", `"`, "a: b"}
	for _, a := range parts {
		for _, b := range parts {
			for _, c := range parts {
				for _, d := range parts {
					checkYAML(t, "k: "+a+b+c+d)
				}
			}
		}
	}
}
