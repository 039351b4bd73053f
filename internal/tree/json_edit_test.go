package tree

import (
	"testing"

	"skillsp/internal/text"
)

func TestAppendJSONKeepsLayout(t *testing.T) {
	for src, want := range map[string]string{
		`{}`:                             `{"p": {"a": ["x"]}}`,
		`{"p": {"a": []}}`:               `{"p": {"a": ["x"]}}`,
		`{"p": {"a": ["w"]}, "q": 1}`:    `{"p": {"a": ["w", "x"]}, "q": 1}`,
		"{\r\n\t\"q\": 1 // why\r\n}":    "{\r\n\t\"q\": 1, // why\r\n\t\"p\": {\"a\": [\"x\"]}\r\n}",
		"{\"p\":{\"a\":[\n \"w\",\n]}}":  "{\"p\":{\"a\":[\n \"w\",\n \"x\",\n]}}",
		"{\"p\":{\"a\":[\n \"w\"\n,]}}":  "{\"p\":{\"a\":[\n \"w\", \"x\"\n,]}}",
		"{\n \"q\": 1 /* a\n b */\n}":    "{\n \"q\": 1, \"p\": {\"a\": [\"x\"]} /* a\n b */\n}",
		`{"p": {"a": "not a list"}}`:     "",
		`{"p": ["not", "a map"], "q":1}`: "",
	} {
		got := ""
		if edits, ok := AppendJSON(src, ParseJSON(src).Root, []string{"p", "a"}, `"x"`); ok {
			got = text.Apply(src, edits)
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", src, got, want)
		}
	}
}
