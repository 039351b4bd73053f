package python_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"skillsp/internal/python"
)

// checkSpans requires that an error is in the source, and that each node is in its parent, except for a decorator.
func checkSpans(t *testing.T, m *python.Module) {
	t.Helper()
	if e := m.Error; e != nil && (e.Span.Start > e.Span.End || e.Span.End > len(m.Source) || e.Cause.IsZero()) {
		t.Fatalf("%q has the error %+v", m.Source, e)
	}
	python.Walk(m, func(parent python.Node) bool {
		if s, ok := parent.(*python.String); ok && (s.Offset(0) < s.Span().Start || s.Offset(len(s.Value)) > s.Span().End) {
			t.Fatalf("in %q, the value of %q is outside it", m.Source, s.Span().In(m.Source))
		}
		python.Walk(parent, func(child python.Node) bool {
			outer, inner := parent.Span(), child.Span()
			switch parent.(type) {
			case *python.Def, *python.Class:
				outer.Start = 0
			}
			if inner.Start < outer.Start || inner.End > outer.End || inner.Start > inner.End {
				t.Fatalf("in %q, the %T at %v is outside the %T at %v", m.Source, child, inner, parent, outer)
			}
			return child == parent
		})
		return true
	})
}

func TestErrors(t *testing.T) {
	// The place of each error is between ‹ and ›.
	for marked, want := range map[string]string{
		"if ‹a›\n  pass":                       `":" is missing at the end of the line`,
		"def f(‹)›  # c\n  pass":               `":" is missing at the end of the line`,
		"a = f‹(›1,\nb = [2]\n":                `"(" is never closed`,
		"a = ‹[›1, f(2))":                      `"[" is closed by ")"`,
		"a = 1‹)›":                             `")" has no opening bracket`,
		"a = ‹r'›b\nc'":                        "the string is not closed on its line",
		`a = ‹"""›b""`:                         "the string is never closed",
		`f"a‹}›"`:                              `a single "}" in an f-string must be doubled`,
		`"C:‹\U›sers"`:                         `\U starts an escape that is not valid`,
		"‹b'é'›":                               "a bytes literal can only have ASCII characters",
		"a\n‹  ›b":                             "the line is indented, but no block starts before it",
		"if a‹:›\nb":                           "an indented block is missing after the colon",
		"if a:\n    b\n‹  ›c":                  "the indentation matches no outer block",
		"if a:\n        b\n‹\t›c":              "the indentation mixes tabs and spaces",
		"f(a‹，›b)":                             `the full-width "，" (U+FF0C) is in place of ","`,
		"f(‹“›a”)":                             "the curly quote “ (U+201C) is in place of a straight one",
		"a =‹\u00a0›1":                         "the special space U+00A0 is in place of a plain space",
		"a‹\u200b› = 1":                        "the invisible character U+200B is not valid outside a string",
		"a = ‹$›b":                             `the character "$" is not valid outside a string`,
		`‹print› "a"`:                          "print needs parentheses in Python 3",
		"a = ‹0755›":                           "a decimal integer cannot start with 0",
		"f(‹'key'›\n  b)":                      "a comma or an operator is missing after a string",
		"python ‹run›.py":                      `"run" is not expected here`,
		"a = 1 ‹+›":                            `the line ends too early, after "+"`,
		"f(a=1, ‹b›)":                          "a positional argument follows a keyword argument",
		"f(a=1, ‹a›=2)":                        `the keyword argument "a" is repeated`,
		"def f(a=1, ‹b›): pass":                "a parameter without a default follows one that has a default",
		"‹f()› = 1":                            "only a name, an attribute or an item can be assigned or deleted",
		"def f(): pass\n‹return›":              `"return" is outside a function`,
		"for a in b:\n def f(): ‹break›":       `"break" is outside a loop`,
		"‹try›: a\nb":                          `"try" has no "except" or "finally"`,
		"a = 1 ‹\\› \nb":                       "a backslash outside a string must be the last character of its line",
		"import a\n‹from __future__ import b›": "an import from __future__ must come before all other statements",
		"# \xd6\xd0\xce\xc4\na = ‹(›":          `"(" is never closed`,
	} {
		for _, form := range []string{marked, "\uFEFF" + strings.ReplaceAll(marked, "\n", "\r\n")} {
			src := strings.NewReplacer("‹", "", "›", "").Replace(form)
			err := python.Parse(src).Error
			if err == nil || err.OverLimit {
				t.Errorf("%q has the error %+v", src, err)
				continue
			}
			got := src[:err.Span.Start] + "‹" + err.Span.In(src) + "›" + src[err.Span.End:]
			if got != form || err.Cause.String() != want {
				t.Errorf("got %q: %s\nwant %q: %s", got, err.Cause, form, want)
			}
		}
	}
}

func TestTwin(t *testing.T) {
	for src, want := range map[string]string{"f（)": "(", "a = ‘b’": "'", "a\u3000= 1": " ", "a → b": ""} {
		if got := python.Parse(src).Error.Twin; got != want {
			t.Errorf("the twin in %q is %q, not %q", src, want, got)
		}
	}
}

func TestAcceptsWhatOnlySomeVersionsCompile(t *testing.T) {
	for _, src := range []string{
		"[a for a in b if lambda: c]",
		"a\n\\\n  b",
		"if a:\n    b\n \\\n c",
		"if a:\n\\\n  b",
		"from __future__ import barry_as_FLUFL\na <> b",
		"# coding: gbk\n\xd6\xd0 = '\xce\xc4'",
		`f"{"a" + f"{"\n"}"}"`,
	} {
		if err := python.Parse(src).Error; err != nil {
			t.Errorf("%q: %s", src, err.Cause)
		}
	}
}

func TestLimits(t *testing.T) {
	const n = 100_000
	for _, src := range []string{
		strings.Repeat("\n", python.MaxSize+1),
		strings.Repeat("(", n),
		strings.Repeat(`f"{`, n),
		`f"` + strings.Repeat("{a:", n),
		strings.Repeat("-", n) + "a",
		strings.Repeat("a+", n) + "a",
		strings.Repeat("a**", n) + "a",
		strings.Repeat("lambda:", n) + "a",
		strings.Repeat("[a for a in b if ", 150) + "a" + strings.Repeat(".b", n) + strings.Repeat("]", 150),
		"if a: b\n" + strings.Repeat("elif a: b\n", n),
		"match a:\n case a" + strings.Repeat(".b", n) + ": c",
		"# coding: gbk\na = '\x95\\'",
	} {
		if err := python.Parse(src).Error; err == nil || !err.OverLimit {
			t.Errorf("%.30q has the error %+v", src, err)
		}
	}
}

func TestPrecedence(t *testing.T) {
	for src, want := range map[string]string{
		"a or b and not c == d":    "(a or (b and (not (c == d))))",
		"a - b - c * -d ** -e":     "((a - b) - (c * (- (d ** (- e)))))",
		"a ** b ** c not in d | e": "((a ** (b ** c)) not in (d | e))",
	} {
		if got := bracketed(python.Parse(src).Body[0]); got != want {
			t.Errorf("%s is %s, not %s", src, want, got)
		}
	}
}

func bracketed(node python.Node) string {
	switch n := node.(type) {
	case *python.Binary:
		return "(" + bracketed(n.Left) + " " + n.Op + " " + bracketed(n.Right) + ")"
	case *python.Unary:
		return "(" + n.Op + " " + bracketed(n.Value) + ")"
	}
	return python.Dotted(node)
}

func TestResolve(t *testing.T) {
	const imports = "import subprocess as sp, os.path\nfrom a.b import c as d\ndef f():\n from .. import e\n"
	for src, want := range map[string]string{
		"sp.run": "subprocess.run", "os.path.join": "os.path.join", "d.x": "a.b.c.x", "e": "..e", "ｅｘｅｃ": "exec", "sp().run": "",
	} {
		m := python.Parse(imports + src)
		if got := m.Resolve(m.Body[len(m.Body)-1]); got != want {
			t.Errorf("%s is %q, not %q", src, want, got)
		}
	}
}

func TestOffset(t *testing.T) {
	for _, src := range []string{`r"""a X"""`, `"\u00e9\n" '' "\\X"`, "'''a\r\n\\\r\nX'''", `f"{a}{{X"`} {
		node := python.Parse(src).Body[0]
		if format, ok := node.(*python.FString); ok {
			node = format.Parts[1]
		}
		s := node.(*python.String)
		if got := s.Offset(strings.Index(s.Value, "X")); got != strings.Index(src, "X") {
			t.Errorf("the X of %q is not at %d", src, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for seed := range uint64(30) {
		f.Add(generator{rand.New(rand.NewPCG(seed, 2)), true}.program())
	}
	f.Fuzz(func(t *testing.T, src string) { checkSpans(t, python.Parse(src)) })
}

func BenchmarkParse(b *testing.B) {
	src := strings.Repeat(`
def summarize(path: Path, limit: int = 10) -> dict[str, int]:
    """Count the rows of a table by their status."""
    counts = {}
    with open(path, encoding="utf-8") as file:
        for row in csv.DictReader(file):
            # An empty status means that the row is new.
            status = row.get("status") or "new"
            counts[status] = counts.get(status, 0) + 1
    if len(counts) > limit:
        print(f"{path.name} has {len(counts)} statuses\n", file=sys.stderr)
    return counts
`, 50)
	b.SetBytes(int64(len(src)))
	b.ReportAllocs()
	for b.Loop() {
		python.Parse(src)
	}
}
