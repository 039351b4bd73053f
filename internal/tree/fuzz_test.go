package tree

import (
	"testing"

	"skillsp/internal/text"
)

func FuzzYAML(f *testing.F) {
	for _, src := range samples() {
		f.Add(src, uint16(len(src)/2))
	}
	f.Fuzz(func(t *testing.T, src string, at uint16) {
		checkYAML(t, src)
		CursorYAML(src, text.Span{End: len(src)}, min(int(at), len(src)))
	})
}

func FuzzJSON(f *testing.F) {
	f.Add("{\"a\": [1, \"邮\\n\", null], // why\r\n \"b\": {\"c\": true,},}")
	f.Fuzz(func(t *testing.T, src string) {
		doc := ParseJSON(src)
		checkSpans(t, src, text.Span{End: len(src)}, doc)
		CloseJSON(src, "1")
		if edits, ok := AppendJSON(src, doc.Root, []string{"b", "d"}, `"new"`); ok {
			items := ParseJSON(text.Apply(src, edits)).Root.Get("b", "d").Elements()
			if len(items) == 0 || items[len(items)-1].Str() != "new" {
				t.Errorf("%q became %q", src, text.Apply(src, edits))
			}
		}
	})
}

func FuzzTOML(f *testing.F) {
	f.Add("a.b = 'x' # why\n[t]\nu = [1, {v = \"邮\"}]\n[[w.x]]\ny = \"\"\"\nz\"\"\"\n")
	f.Fuzz(func(t *testing.T, src string) { checkSpans(t, src, text.Span{End: len(src)}, ParseTOML(src)) })
}
