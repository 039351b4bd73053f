package proof_test

import (
	"path/filepath"
	"strings"
	"testing"

	"skillsp/analysis/proof"
	"skillsp/internal/change"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

func TestOnlyAHarmlessEditIsVerified(t *testing.T) {
	front := func(fields string) string { return "---\n" + fields + "\n---\nSee [it](Docs/a.md) now.\n" }
	for _, c := range []struct {
		name, src, old, right, wrong string
		keepsValues                  bool
	}{
		{"a.md", front(`a: "D:\Work\notes"`), `"D:\Work\notes"`, `"D:\\Work\\notes"`, `"D:\\Work\notes"`, true},
		{"a.md", front("a:\n  - *.go # source"), "*.go # source", `"*.go" # source`, `"*.go # source"`, true},
		{"a.md", front("a:\n  - *.go # source"), "*.go # source", `"*.go" # source`, `"*.go"`, true},
		{"a.md", front(`paths: "a", "b"`), `"a", "b"`, `["a", "b"]`, `'"a", "b"'`, true},
		{"a.md", front("a:\n  - b\n\t\t- c"), "\t\t", "  ", "    ", true},
		{"a.md", front("a: [b, c]"), " [b, c]", "\n  - b\n  - c", "\n  - b", true},
		{"a.md", front("a: one\n  two"), "one\n  two", `"one two"`, `"one"`, true},
		{"a.md", front("a: B\nc: d"), "B", "b", "b\ne: f", false},
		{"a.md", front("a: B\nc: d"), "B", "b", "b # e", false},
		{"a.md", front("A: 1\nc: d"), "A", "a", "c", false},
		{"a.md", front("a: 1\nb: 2\na: 1"), "a: 1\n", "", "c: 1\n", true},
		{"a.md", front("a: b"), "Docs/a.md", "docs/a.md", "docs/a b.md", false},
		{"a.yaml", "a: #ff0000\n", "#ff0000", `"#ff0000"`, "[", false},
		{"a.json", `{"a": [1], "b": 2}`, "1", `"1"`, `"1"], "c": [3`, false},
	} {
		path, at := filepath.Join(t.TempDir(), c.name), strings.Index(c.src, c.old)
		view := files.NewView().WithBuffers(map[string]string{path: c.src})
		for with, want := range map[string]bool{c.right: true, c.wrong: false} {
			fix := change.Sure(message.Message{}, path, text.Edit{Span: text.Span{Start: at, End: at + len(c.old)}, New: with})
			fix.KeepsValues = c.keepsValues
			if proof.Verify(view, fix) != want {
				t.Errorf("%q with %q for %q: want %t", c.src, with, c.old, want)
			}
		}
	}
}

func TestAGuessChangesOnlyWhatItTouches(t *testing.T) {
	front := func(fields string) string { return "---\n" + fields + "\n---\nUse $1 and [it](a.md) -->.\n" }
	for _, c := range []struct{ name, src, old, right, wrong string }{
		{"a.md", front("old: 1\nb: 2"), "old", "new", "b"},
		{"a.md", front("a: B\nc: d"), "B", "b", "b # e"},
		{"a.md", front("a: 1\nb:\n  c: 2\n  d: 3"), "a: 1\n", "", "a: |\n  "},
		{"a.md", front("a: 1\nb: 2\nc: 3"), "a: 1\n", "", "---\n"},
		{"a.md", front("a: b"), "$1", `\$1`, "\n\n    $1"},
		{"a.json", `{"a": "x", "b": 2}`, `"x"`, `{"name": "x"}`, `{"name": "x"`},
	} {
		path, at := filepath.Join(t.TempDir(), c.name), strings.Index(c.src, c.old)
		view := files.NewView().WithBuffers(map[string]string{path: c.src})
		for with, want := range map[string]bool{c.right: true, c.wrong: false} {
			if proof.Confined(view, change.Replacement(path, text.Span{Start: at, End: at + len(c.old)}, with)) != want {
				t.Errorf("%q with %q for %q: want %t", c.src, with, c.old, want)
			}
		}
	}
}
