package tree

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestCursorJSON(t *testing.T) {
	for marked, want := range map[string]string{
		`{"na‸me": "a", "b": 1}`:                 `key [] "name" [b]`,
		"\uFEFF{\r\n\"a\": 1,\r\n‸\r\n}":         `key [] "" [a]`,
		"{\"ver‸\n\"b\": 1}":                     `key [] "ver" [b]`,
		`{"a": [{"b": 1}, {"c": {"d‸`:            `key [a c] "d" []`,
		`{"a": {"b": 1, ke‸y}}`:                  `key [a] "key" [b]`,
		"{\"a\": ‸\n\"b\": 1}":                   `value [a] "" []`,
		`{"a": tr‸}`:                             `value [a] "tr" []`,
		`{"a": ["x", "./邮 ‸件", "y"]}`:            `value [a] "./邮 件" [x y]`,
		`{"a": ["./s‸k]}`:                        `value [a] "./sk" []`,
		`{"a": "say \"{\" ‸", /* "b": [ */ "c"}`: `value [a] "say \\\"{\\\" " []`,
		`{"a": 1 /* ‸ */}`:                       "",
		`{"a": "b"‸}`:                            "",
		`{}‸`:                                    "",
		`["‸"]`:                                  "",
	} {
		src, got := strings.Replace(marked, "‸", "", 1), ""
		if c, ok := CursorJSON(src, strings.Index(marked, "‸")); ok {
			got = fmt.Sprintf("%s %v %q %v", map[bool]string{true: "key", false: "value"}[c.OnKey], c.Keys, c.Word.In(src), c.Siblings)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", marked, got, want)
		}
	}
}

func TestCursorJSONStaysOnTheWordInAnyText(t *testing.T) {
	pieces := []string{"{", "}", "[", "]", `"`, `"a"`, ":", ",", " ", "\n", `\`, "/*", "*/", "//", "é", "1"}
	r := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		var typed strings.Builder
		for range r.IntN(14) {
			typed.WriteString(pieces[r.IntN(len(pieces))])
		}
		src := "{" + typed.String()
		for offset := range src + " " {
			if c, ok := CursorJSON(src, offset); ok && (!c.Word.Touches(offset) || c.Word.End > len(src)) {
				t.Fatalf("%q at %d: got %v", src, offset, c.Word)
			}
		}
	}
}
