package tree

import (
	"strings"
	"testing"

	"skillsp/internal/text"
)

func TestTOMLPlaces(t *testing.T) {
	const clean = "a.b = 1_000 # n\n[[s.c]]\nname = \"one\"\n[[s.c]]\nname = 'żółw'\n[s.c.d]\non = true\n[t.\"x y\"]\nl = [{k = false}]"
	for _, src := range []string{clean, text.BOM + strings.ReplaceAll(clean, "\n", "\r\n")} {
		root := ParseTOML(src).Root
		rules := root.Get("s", "c").Elements()
		if len(rules) != 2 {
			t.Fatalf("%q: got %d tables, want 2", src, len(rules))
		}
		for want, n := range map[string]*Node{
			"1_000": root.Get("a", "b"), `"one"`: rules[0].Get("name"), "'żółw'": rules[1].Get("name"),
			"true": rules[1].Get("d", "on"), "false": root.Get("t", "x y", "l").Elements()[0].Get("k"),
		} {
			if got := n.Span.In(src); got != want || n.Text != strings.Trim(want, `"'`) {
				t.Errorf("%q: got %s (%q), want %s", src, got, n.Text, want)
			}
		}
	}
}

func TestTOMLProblems(t *testing.T) {
	for src, line := range map[string]string{"a = 1\nb = \n": "b = ", "a = 1\r\na = 2\r\n": "a = 2", "[t]\n[u": "[u"} {
		if doc := ParseTOML(src); doc.Root != nil || len(doc.Problems) != 1 || doc.Problems[0].Span.In(src) != line {
			t.Errorf("%q: got %+v, want one problem on %q", src, doc, line)
		}
	}
}
