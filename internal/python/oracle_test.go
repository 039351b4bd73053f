package python_test

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"skillsp/dev/fixture"
	"skillsp/internal/python"
)

// The grammar of the generated programs. In a form, § is an expression, ¤ a target, ¶ a block and © a pattern.
var (
	atoms = []string{
		"a", "b", "match", "case", "type", "_", "print", "żółw", "名", "ｉｆ", "a·b", "None", "True", "...", "0", "00", "1_0",
		"0x_fF", "0o7", "0b1", "1.", ".5", "09.5", "1e-3", "07j", "()", "[]", "{}", `""`, `'a' "b"`, `u'\''`, `r'\''`, `R"\d"`,
		`b'\xff\u'`, `Rb''`, `"\x41\101\u00e9\U0001F600\q\n"`, `"\N{BULLET}"`, "'''a\n'b'\\\nc'''", `"""a"b"""`, `"#，"`,
		`f"{{}}"`, `f"\N{BULLET}{a}"`, `rf"\N{a}\{b}"`, `f'{a!r:>{b}.2f}'`, `f"{a = }"`, `f"{a:=5}" 'x'`, `f"{a!=b}"`,
		`f"{a['x']:'^#x}"`, `f"{a for a in b}"`, `f"{ {a: b} }"`, `f"{*a,}"`,
	}
	expressions = []string{
		"(§)", "(§,)", "(§, *a)", "[§, §,]", "{§}", "{§: §, **a}", "[\n  §, # c\n\n§]", "§ + §", "§ \\\n * §", "a ** -b", "~a",
		"(not §)", "§ and §", "§ or §", "§ < § <= §", "§ not in §", "§ is not §", "§ @ § // §", "§ | § ^ § & § >> §",
		"(§ if § else §)", "(1if a else 2)", "(§).b", "a(§)", "a(§, *b, c=§, **a)", "a(b=§, *a,)", "a(§ for ¤ in b)", "a[§]",
		"a[§:§, ::§, :]", "(lambda: §)", "(lambda a, /, b=§, *c, d, **e: §)", "(lambda *, a: §)", "(c := §)", "a(c := §)",
		"[§ for ¤ in a if § if b for b in a]", "{§: § for ¤ in a}", "{§ for ¤ in a}", "f'''{(§)}'''",
	}
	newerExpressions = []string{`f"{(§)}"`, "f'{(§) # c\n}'", `t"a{(§)!s:{b}}"`, "a[*b]", "a[c:=§]", "{c:=§}"}
	targets          = []string{"a", "a.b", "a[§]", "(a, b)", "[a, *b]", "(a)", "match", "type"}
	statements       = []string{
		"§", "¤ = §", "¤ = ¤ = §, §", "a, *b = *a, §", "a += §", "a.b **= §", "c: int = §", "a.b: int", "del a, (b, a[§])", "pass",
		"§; §;", "assert §, §", "raise", "raise § from §", "import a.b as c, a", "from . import (a, b as c,)",
		"from ...a.b import c", "print >>a, §", "match(§)", "match[§]: int", "match -a", "type(§)", "§ # c", "\f§",
		"if §:¶", "if §:¶elif §:¶else:¶", "while §:¶else:¶", "while §: break", "for ¤ in §, §:¶", "for a, in §: continue",
		"try:¶finally:¶", "try:¶except (a, b) as c:¶except:¶else:¶", "with § as ¤, §:¶", "with (§) as a:¶", "with (a, b):¶",
		"def a():¶", "def a(a, b: int = §, *c, d, **e) -> a:¶", "@a.b(§)\n\n@a\nclass a(b, c=§):¶", "class a:¶",
		"def a(): global g; x = yield §; yield from §; yield; return §, *a", "async def a(): await a ** await b",
		"async def a():\n→ async with a as b: [a async for a in b]\n→ async for a in b: pass",
	}
	newerStatements = []string{
		"with (§ as a, b as c,):¶", "try:¶except* a:¶", "try:¶except a, b:¶", "type a[T: int, *U, **V] = a", "@a[b]\ndef a():¶",
		"def a[T = int](*a: *T):¶", "class a[T](b):¶", "match §, *a:\n→ case © if §: pass\n→ case _: §",
	}
	patterns = []string{"-1+2j", "'a' 'b'", "a.b", "None", "[©, *_]", "(© | 1)", "{1: ©, **r}", "a(©, b=©)", "(1 as n)"}
	noise    = strings.Split("(|)|[|]|{|}|:|,|;|=|*|.|!|'|\"|\\|#| |\t|\n|\r|\f|\\\n|0|_|e|f|，| if | as | in | not ", "|")
)

type generator struct {
	*rand.Rand
	newer bool // it uses the syntax of Python 3.9 to 3.14 too
}

func (g generator) pick(forms []string, newer ...string) string {
	if g.newer && len(newer) > 0 && g.IntN(6) == 0 {
		forms = newer
	}
	return forms[g.IntN(len(forms))]
}

func (g generator) expand(form, margin string, depth int) string {
	var out strings.Builder
	for i, r := range form {
		switch {
		case r == '§' && g.IntN(depth+2) == 0:
			out.WriteString(g.expand(g.pick(expressions, newerExpressions...), margin, depth+1))
		case r == '§':
			out.WriteString(g.pick(atoms))
		case r == '¤':
			out.WriteString(g.expand(g.pick(targets), margin, depth+1))
		case r == '©':
			out.WriteString(g.expand(g.pick(patterns[:max(4, len(patterns)-depth)]), margin, depth+1))
		case r == '→':
			out.WriteString(margin)
		case r == '¶':
			out.WriteString("\n" + g.block(margin+g.pick([]string{" ", "    ", "\t"}), depth+1))
			if i+len("¶") < len(form) {
				out.WriteString(margin)
			}
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (g generator) block(margin string, depth int) string {
	if depth > 2 {
		return margin + "pass\n"
	}
	var out strings.Builder
	for range 1 + g.IntN(2) {
		statement := g.expand(g.pick(statements, newerStatements...), margin, depth)
		out.WriteString(margin + statement + g.pick([]string{"\n", "\n", "\n  # c\n"}))
	}
	return out.String()
}

func (g generator) program() string {
	src := g.pick([]string{"", "", "\uFEFF", "'doc'\nfrom __future__ import division\n"}) + g.block("", 0)
	if g.IntN(4) == 0 {
		src = strings.TrimSuffix(src, "\n")
	}
	return strings.ReplaceAll(src, "\n", g.pick([]string{"\n", "\n", "\r\n"}))
}

func (g generator) mutate(src string) string {
	runes := []rune(src)
	at := g.IntN(len(runes) + 1)
	end := min(len(runes), at+g.IntN(3))
	return string(runes[:at]) + g.pick(noise, "") + string(runes[end:])
}

type facts struct{ Names, Strings []string }

func compiled(t *testing.T, sources []string) (all []*facts) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), fixture.Program(t, "python3"), "-I", "testdata/compile.py")
	fixture.AskJSON(t, cmd, sources, &all)
	return all
}

// factsOf returns the names that a module reads, and its strings outside f-strings.
func factsOf(m *python.Module) (found facts, exact bool) {
	exact = true
	inFormat := map[python.Node]bool{}
	python.Walk(m, func(node python.Node) bool {
		switch n := node.(type) {
		case *python.Name:
			if !n.Bound {
				found.Names = append(found.Names, n.ID)
			}
		case *python.FString:
			python.Walk(n, func(part python.Node) bool { inFormat[part] = true; return true })
		case *python.String:
			exact = exact && !n.Inexact
			if !n.Bytes && !inFormat[n] {
				found.Strings = append(found.Strings, n.Value)
			}
		}
		return true
	})
	return found, exact
}

func TestAgreesWithPython(t *testing.T) {
	count := 3000
	if testing.Short() {
		count = 300
	}
	var sources []string
	for seed := range uint64(count) {
		g := generator{rand.New(rand.NewPCG(seed, 1)), seed%2 == 0}
		src := g.program()
		sources = append(sources, src, g.mutate(src), g.mutate(src), g.mutate(g.mutate(src)))
	}
	valid, invalid, found := 0, 0, 0
	for i, want := range compiled(t, sources) {
		src := sources[i]
		m := python.Parse(src)
		checkSpans(t, m)
		if want == nil {
			// Without newer syntax, a mutation that this version rejects is probably wrong in all versions.
			if i%4 != 0 && i/4%2 == 1 {
				invalid++
				if m.Error != nil {
					found++
				}
			}
			continue
		}
		valid++
		if m.Error != nil {
			t.Errorf("%q compiles, but at byte %d %s", src, m.Error.Span.Start, m.Error.Cause)
			continue
		}
		got, exact := factsOf(m)
		if !slices.Equal(slices.Sorted(slices.Values(got.Names)), slices.Sorted(slices.Values(want.Names))) {
			t.Errorf("%q reads %q, not %q", src, want.Names, got.Names)
		}
		if exact && slices.ContainsFunc(got.Strings, func(s string) bool { return !slices.Contains(want.Strings, s) }) {
			t.Errorf("%q has the strings %q, not %q", src, want.Strings, got.Strings)
		}
	}
	t.Logf("%d sources compile; %d of %d mistakes are found", valid, found, invalid)
	if valid < count/2 || found < invalid*9/10 {
		t.Errorf("only %d sources compile, and %d of %d mistakes are found", valid, found, invalid)
	}
}
