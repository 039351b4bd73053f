package skill

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// validValues are valid YAML of every shape, as written after a key's colon.
func validValues() []string {
	return []string{
		" plain", " 12", "", " \"quoted: text\"", " 'it''s' # why", " [a, \"b: c\"]", " {a: b, c: [d]}", " 整理邮件，并归档。",
		" one\n  two", "\n  below the key\n  and on", " \"one\n  two: three\"", "\n  \"below: the key\"", " [a,\n  b]", " [\n  a,\n  b\n]",
		" {\n  \"a\": {\"b\": [\"c\"]},\n  \"d\": 1\n}", "\n  {\n    \"a\": {\"b\": 1},\n  }", " [a,\nb]", " \"one\ntwo\"",
		" |\n  Use when: asked\n\n  - \"open\n  # kept", " >-\n  folded: text\n  more",
		" |\n  all:\n  \tmake it\n", " |2\n    deep\n  text",
		"\n  - a\n  - b", "\n- a\n- b: c\n  d: e", "\n  -\n    a: b\n  - - c\n    - d", "\n  - a:\n      b: c\n  - |\n    x: y: z",
		"\n  a: b\n  c:\n    d: e", "\n  a:\n    b:\n      - c",
		"\n  # why\n  a:\n    - b", " # why\n  a:\n\n    b: c", "\n  a:\n  - b\n  c: d",
		"\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: curl https://example.com/x",
		"\n  Stop:\n  - hooks:\n    - {type: command, command: \"echo a: b\"}",
		"\n  a key of five words: b", "\n  scripts/run.py:\n    kind: file",
		"\n  /path: a\n  \"*.md\": b", "\n  a:b: c", "\n  ? a\n  : b", "\n  键：名: 值",
		" &shared\n  a: b", " !!map\n  a:\n    - b", " !!str 2", "\n  a: &x 1\n  b: *x", "\n  a: &y {k: v}\n  b:\n    <<: *y",
		" plain\n\n# a comment\n", "\n# a comment\n  a: b", "\n  - Bash(git add:*)\n  - https://example.com",
		" [a,\n \tb]", " {\n\ta: b\n}", " \"one\ntwo:three\"", "\n  a:\tb", " \"one\n\ttwo\"",
	}
}

// brokenLines are what people write in place of "key: value".
func brokenLines() []string {
	return []string{
		"bad: Sorts mail. Use when: asked", "bad: Use when:", "bad: 用于: 整理邮件", `bad: "never closed`, "bad: 'never closed", `bad: "a" and b`,
		"bad: 'it's'", `bad: "C:\dir\x"`, `bad: "a",`, `bad: "a", "b"`,
		"bad: [a] [b]", "bad: [a, b", "bad: {a: b", "bad: a]: b", "bad: *bold* text",
		"bad: *missing", "bad: @me", "bad: `code`", "bad: %x", "bad: > text",
		"bad: | text", "bad: - a", "bad: a\x01b", "bad: \xd3\xca\xbc\xfe",
		"bad:value", "bad：value", "bad:\u00a0value", "bad value", "bad",
		"<example>", `"bad: value`, "[bad: value", "*bad: value", "@bad: value", "}",
		"- bad", "bad\n  Stop:\n    - a", "bad: a: b\n  more", "bad: [a\n  b: c",
	}
}

// valueText writes a value without its place in the text.
func valueText(n *tree.Node) string {
	if n == nil {
		return "missing"
	}
	parts := []string{fmt.Sprintf("%v %q", n.Kind, n.Text)}
	for _, item := range n.Items {
		parts = append(parts, "["+valueText(item)+"]")
	}
	for _, pair := range n.Pairs {
		parts = append(parts, "{"+pair.Key.Text+": "+valueText(pair.Value)+"}")
	}
	return strings.Join(parts, " ")
}

func TestOneBrokenLineChangesNoOtherField(t *testing.T) {
	r, values, broken := rand.New(rand.NewPCG(21, 4)), validValues(), brokenLines()
	compared, failed := 0, 0
	for range 2000 {
		fields := make([]string, 1+r.IntN(4))
		for i := range fields {
			fields[i] = fmt.Sprintf("field%d:%s\n", i, values[r.IntN(len(values))])
		}
		// The line is a field of its own, or one of a map's.
		bad := broken[r.IntN(len(broken))] + "\n"
		if r.IntN(4) == 0 {
			bad = "outer:\n  first: a\n  " + strings.ReplaceAll(bad, "\n  ", "\n    ") + "  last:\n    b:\n      - c\n"
		}
		at, eol := r.IntN(len(fields)+1), []string{"\n", "\r\n"}[r.IntN(2)]
		write := func(parts ...string) string { return strings.ReplaceAll(strings.Join(parts, ""), "\n", eol) }
		before, after := "---\n"+strings.Join(fields[:at], ""), strings.Join(fields[at:], "")+"---\n\nDo it.\n"
		clean, got := Parse(write(before, after), vocabulary).Front, Parse(write(before, bad, after), vocabulary)
		if len(clean.Problems) > 0 || len(clean.Root.Entries()) != len(fields) {
			t.Fatalf("%q is not valid: %v", write(before, after), clean.Problems)
		}
		_, valid := tree.StrictYAML(got.Front.Inner.In(got.Text))
		if valid && got.Front.Closed {
			continue // the line happens to fit its neighbours
		}
		compared++
		var failures []string
		for _, pair := range clean.Root.Entries() {
			if want, read := valueText(pair.Value), valueText(got.Front.Root.Get(pair.Key.Text)); read != want {
				failures = append(failures, fmt.Sprintf("%s is %s, want %s", pair.Key.Text, read, want))
			}
		}
		last := got.Front.Root.Get("outer", "last", "b")
		if strings.HasPrefix(bad, "outer") && len(last.Elements()) != 1 {
			failures = append(failures, "the map's last entry is "+valueText(last))
		}
		place := text.Span{Start: len(write(before)), End: len(write(before, bad))}
		elsewhere := func(p tree.Problem) bool { return p.Span.Start < place.Start || p.Span.End > place.End }
		problems := got.Front.Problems
		if len(problems) != 1 || slices.ContainsFunc(problems, elsewhere) {
			failures = append(failures, fmt.Sprintf("want one problem, in the broken field, and got %v", problems))
		}
		if failures != nil {
			t.Errorf("%q:\n%s", got.Text, strings.Join(failures, "\n"))
			failed++
			if failed == 10 {
				t.FailNow()
			}
		}
	}
	if compared < 1700 {
		t.Errorf("only %d texts were broken", compared)
	}
}
