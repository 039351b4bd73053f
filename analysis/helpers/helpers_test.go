package helpers_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

const (
	front  = "---\nname: a\ndescription: Tidies mail. Use when asked to.\n---\n\n<use_script path=\"t.py\" />\n\n"
	script = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--box')\np.add_argument('--order', choices=['date'])\np.parse_args()\n"
)

// mistakes are bodies, each with what its only fix makes of it. --fix applies none of these fixes.
var mistakes = [][2]string{
	{inCode(`python ./t.py --box "a b"`), inCode(`run_skill_script("a", "t.py", '--box "a b"')`)},
	{inCode(`run_skil_script("a", "t.py")`), inCode(`run_skill_script("a", "t.py")`)},
	{inCode(`run_skill_script("t.py", "--box a")`), inCode(`run_skill_script("a", "t.py", "--box a")`)},
	{"Use `read_skill_md('a', files=[])`.\n", "Use `read_skill_md('a', additional_files=[])`.\n"},
	{run(`"--box", "a b"`), run(`"--box 'a b'"`)},
	{run(`["--box", 3]`), run(`"--box 3"`)},
	{run(`{"--box": [mail.box, "{a}"]}`), run(`f"--box '{mail.box}' --box '{{a}}'"`)},
	{run(`"--box \"ż\"\t--ordr=date"`), run(`"--box \"ż\"\t--order=date"`)},
	{run(`f"--box '{box}' " + "--order 'daet'"`), run(`f"--box '{box}' " + "--order 'date'"`)},
	{"> <code>\n> print(1)\n\nEnd.\n", "> <code>\n> print(1)\n> </code>\n\nEnd.\n"},
	{"<code>\nprint(1)\n<code>\n", inCode("print(1)")},
}

func inCode(code string) string { return "<code>\n" + code + "\n</code>\n" }

func run(params string) string { return inCode(`run_skill_script("a", "t.py", ` + params + ")") }

// check returns the findings on a skill with the files, by their names.
func check(t *testing.T, pages map[string]string) []finding.Finding {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	pages["t.py"] = script
	for name, content := range pages {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	host := resolve.Host{NoHome: true, Root: "/", OS: "linux"}
	return workspace.New(workspace.Options{Host: host, Launch: dir, Roots: []string{dir}}).Check([]string{dir}).Findings
}

func TestAFixLeavesNoFinding(t *testing.T) {
	for _, mistake := range mistakes {
		for _, eol := range []string{"\n", "\r\n"} {
			before := strings.ReplaceAll(front+mistake[0], "\n", eol)
			want := strings.ReplaceAll(front+mistake[1], "\n", eol)
			findings := check(t, map[string]string{"SKILL.md": before})
			if len(findings) != 1 || len(findings[0].Fixes) != 1 || findings[0].Fixes[0].Safe {
				t.Errorf("%q: got %v, want one finding with an unsafe fix", mistake[0], findings)
				continue
			}
			var edits []text.Edit
			for _, edit := range findings[0].Fixes[0].Edits {
				edits = append(edits, edit.Edit)
			}
			if got := text.Apply(before, edits); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			if left := check(t, map[string]string{"SKILL.md": want}); len(left) > 0 {
				t.Errorf("%q still has %v", mistake[1], left)
			}
		}
	}
}

func TestHalfTypedTextDoesNotFailTheCheck(t *testing.T) {
	pieces := []string{"", "\n", "\r\n", "> ", `"`, "'", `\`, "(", ")", "{", "，", "“", "#", "\xff", `\0`, "<code>", "</code>", "```\n", "<reference path=", "true"}
	random := rand.New(rand.NewPCG(3, 4))
	pages := map[string]string{"SKILL.md": front}
	for i := range 1500 {
		page := mistakes[random.IntN(len(mistakes))][0]
		if i%2 == 0 {
			page = strings.ReplaceAll(page, "\n", "\r\n")
		}
		for range 1 + random.IntN(3) {
			start := random.IntN(len(page) + 1)
			end := min(start+random.IntN(4), len(page))
			page = page[:start] + pieces[random.IntN(len(pieces))] + page[end:]
		}
		pages[fmt.Sprintf("%d.md", i)] = page
	}
	findings := check(t, pages)
	if !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Rule == rule.CodeNotPython }) {
		t.Error("no page was checked")
	}
	for _, f := range findings {
		page := pages[filepath.Base(f.Path)]
		if f.Rule == rule.CheckFailed || f.Span.Start > f.Span.End || f.Span.End > len(page) {
			t.Fatalf("%q: %v at %v", page, f.Message, f.Span)
		}
	}
}
