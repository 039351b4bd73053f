package tree_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

const sampleJSON = text.BOM + "{\r\n // [\r\n \"żółć\": [-1.5e3, true, null, \"a\\u0041\\n\",], /* \" */ \"m\": {},\r\n} // end"

func TestJSONValuesAndSpans(t *testing.T) {
	doc := tree.ParseJSON(sampleJSON)
	items := doc.Root.Get("żółć").Elements()
	if len(doc.Problems) > 0 || len(items) != 4 {
		t.Fatalf("got %+v", doc)
	}
	for _, c := range []struct {
		node           *tree.Node
		kind           tree.Kind
		style          tree.Style
		value, written string
	}{
		{doc.Root.Pairs[0].Key, tree.String, tree.Quoted, "żółć", `"żółć"`},
		{items[0], tree.Number, tree.Plain, "-1.5e3", "-1.5e3"},
		{items[1], tree.Bool, tree.Plain, "true", "true"},
		{items[2], tree.Null, tree.Plain, "null", "null"},
		{items[3], tree.String, tree.Quoted, "aA\n", `"a\u0041\n"`},
		{doc.Root.Get("m"), tree.Map, tree.Flow, "", "{}"},
	} {
		if n := c.node; n.Kind != c.kind || n.Style != c.style || n.Text != c.value || n.Span.In(sampleJSON) != c.written {
			t.Errorf("%s: got %+v", c.written, n)
		}
	}
}

func TestJSONWithoutValue(t *testing.T) {
	for _, src := range []string{"", text.BOM, " \n", "// nothing"} {
		if doc := tree.ParseJSON(src); doc.Root != nil || len(doc.Problems) > 0 {
			t.Errorf("%q: got %+v", src, doc)
		}
	}
}

func TestJSONProblems(t *testing.T) {
	for _, c := range []struct{ src, at, cause string }{
		{text.BOM + "{\"ż\": 1\r\n \"b\": 2}", `"b"`, "comma is missing"},
		{`{"a" 1}`, "1", "colon is missing"},
		{`{key: 1}`, "key", "is not allowed here"},
		{`{'a': 1}`, "'a'", "is not allowed here"},
		{`{"a": }`, "}", "value is missing"},
		{`[1,,2]`, ",", "value is missing"},
		{`{"a": [1}`, "}", "does not match"},
		{`{"a": "C:\dir"}`, `"C:\dir"`, "escape"},
		{"{\"a\": \"b,\n\"c\": 1}", `"b,`, "not closed"},
		{"{\"a\": 1\n\n", "1", "ends too early"},
		{"{} /* x", "/*", "never closes"},
		{"# x\n{}", "#", "comment"},
		{"{} x", "x", "more text"},
		{"\n" + strings.Repeat("[", 101), "", "100 levels"},
		{"\n" + strings.Repeat(" ", 256<<10), "", "256 KiB"},
	} {
		doc := tree.ParseJSON(c.src)
		if doc.Root != nil || len(doc.Problems) != 1 || doc.Problems[0].Span.In(c.src) != c.at || !strings.Contains(doc.Problems[0].Cause.String(), c.cause) {
			t.Errorf("%.40q: got %+v, want %q at %q", c.src, doc, c.cause, c.at)
		}
	}
}

func TestDamagedJSONKeepsSpansInside(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		src := sampleJSON[:random.IntN(len(sampleJSON))] + sampleJSON[random.IntN(len(sampleJSON)+1):]
		for _, p := range tree.ParseJSON(src).Problems {
			if p.Span.Start < 0 || p.Span.Start > p.Span.End || p.Span.End > len(src) {
				t.Fatalf("%q: got %+v", src, p)
			}
		}
	}
}
