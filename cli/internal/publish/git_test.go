//go:build unix

package publish_test

import (
	"archive/zip"
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/cli/internal/publish"
	"skillsp/dev/fixture"
)

var repositories = flag.Int("repositories", 60, "how many seeded repositories to compare with git")

// repository is a project in which the real git can be run.
type repository struct {
	fixture.Project
	t *testing.T
}

func newRepository(t *testing.T, options ...string) repository {
	r := repository{fixture.NewProject(t, &txtar.Archive{}), t}
	r.Host.Env["GIT_CONFIG_NOSYSTEM"] = "1"
	r.git(".", append([]string{"init", "--initial-branch=main", "--template="}, options...)...)
	return r
}

func (r repository) git(dir string, args ...string) string {
	r.t.Helper()
	return r.Git(r.t, append([]string{"-C", r.Path(dir), "--literal-pathspecs"}, args...)...)
}

func (r repository) write(name, content string) {
	r.Write(r.t, txtar.File{Name: name, Data: []byte(content)})
}

func (r repository) pack(dir string) (names []string, p publish.Package) {
	r.t.Helper()
	snapshot := workspace.New(workspace.Options{Host: r.Host, Launch: r.Dir, Roots: []string{r.Path(dir)}})
	p, err := publish.Pack(snapshot, r.Path(dir), publish.Options{Layout: publish.AtRoot, Output: r.Path("/out.zip")})
	if err != nil || p.Refusals != nil {
		r.t.Fatal(err, p.Refusals)
	}
	reader, err := zip.NewReader(bytes.NewReader(p.Data), int64(len(p.Data)))
	if err != nil {
		r.t.Fatal(err)
	}
	for _, entry := range reader.File {
		names = append(names, entry.Name)
	}
	return names, p
}

func (r repository) kept(dir string) []string {
	names := strings.FieldsFunc(r.git(dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard"), func(c rune) bool { return c == 0 })
	slices.Sort(names)
	return names
}

const main = "---\nname: mail\ndescription: Sorts mail. Use when asked to tidy an inbox.\n---\n"

func TestPackContainsWhatGitKeeps(t *testing.T) {
	folders := []string{"", "", "data/", "data/deep/", "docs/data/", "my notes/", "规则/"}
	names := []string{"key.txt", "NOTE.TXT", "a.md", "b.pem", "a1", "ż.md", "#x", "!x", "x ", "{a,b}", "[a]", "a-b", "deep.txt"}
	globs := []string{
		"*", "*", "**", "***", "*.txt", "*.md", "*.pem", "data", "data", "deep", "docs", "skills", "mail", "key.txt", "KEY.*", "my notes", "规则",
		"?.md", "??.md", "[ab].*", "[!a]*", "[^k]*.txt", "[a-c]?", "[z-a]*", "a[[:digit:]]", "[[:nope:]]*", "[]a]1", "a[-x]b", "[a", "[[]a]", `\[a\]`,
		"#x", `\#x`, `\!x`, `x\ `, "a1  ", `a1\`, "{a,b}", "*.{md,txt}", "d**a", "**.txt", "*e*", "",
	}
	for seed := range *repositories {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			pick := func(from ...string) string { return from[random.IntN(len(from))] }
			r, top, said := newRepository(t), ".", ""
			ignore := func(file string) {
				lines := []string{pick("", "", "\uFEFF")}
				for range random.IntN(5) {
					lines = append(lines,
						pick("", "", "!"), pick("", "", "", "", "/", "**/", "*/", "data/", "data/**/", "skills/mail/"),
						pick(globs...), pick("", "", "", "", "/", "/*", "/**"), pick("\n", "\r\n"))
				}
				src := strings.Join(lines, "")
				r.write(file, strings.TrimSuffix(src, pick("", "\n")))
				said += fmt.Sprintf("%s: %q\n", file, src)
			}
			if seed%3 == 0 {
				top = "/worktree"
				r.git(".", "commit", "--allow-empty", "--message=start")
				r.git(".", "worktree", "add", r.Path(top))
			}
			dir := path.Join(top, pick(".", "skills/mail", "skills/mail"))
			r.write(dir+"/SKILL.md", main)
			tracked := []string{"add", "--force", "--", "SKILL.md"}
			for range 30 {
				name := pick(folders...) + pick(names...)
				r.write(dir+"/"+name, "x")
				if random.IntN(10) == 0 {
					tracked = append(tracked, name)
				}
			}
			r.git(dir, tracked...)
			r.git(dir, "update-index", "--index-version", pick("2", "3", "4"))
			r.write("~/.gitconfig", pick("", "[core]\nexcludesFile = ~/ignores\n")+pick("", "", "[core]\nignoreCase\n"))
			for _, file := range []string{
				"~/ignores", "~/.config/git/ignore", ".git/info/exclude", top + "/.gitignore", dir + "/.gitignore", dir + "/data/.gitignore",
			} {
				ignore(file)
			}
			got, _ := r.pack(dir)
			if want := r.kept(dir); !slices.Equal(got, want) {
				t.Errorf("in %s\n%spack: %q\n git: %q", dir, said, got, want)
			}
		})
	}
}

func TestPackFindsTheExcludesThatGitFinds(t *testing.T) {
	const names = "[core]\n\texcludesfile = ~/my ignores\n"
	include := func(condition string) string { return "[includeIf \"" + condition + "\"]\npath = more\n" }
	for title, c := range map[string]struct {
		file, config, env string
		ships             bool
	}{
		"home":    {file: "~/.gitconfig", config: names},
		"windows": {file: "~/.gitconfig crlf bom noeol", config: names + `editor = \"C:\\\\Program Files\\\\a.exe\" --wait`},
		"odd forms": {
			file:   "~/.gitconfig",
			config: "[user]\nname = J\xf6rg\n[branch.main]\nx = \"a\\\n[ b ]\"\n[CORE] ExcludesFile = \"~/my ignores\" ; why\n",
		},
		"xdg":          {file: "/x/git/config", config: names, env: "XDG_CONFIG_HOME=$ROOT/x"},
		"xdg ignore":   {file: "/x/git/ignore", config: "*.pem", env: "XDG_CONFIG_HOME=$ROOT/x"},
		"named":        {file: "/x", config: names, env: "GIT_CONFIG_GLOBAL=$ROOT/x"},
		"switched off": {file: "~/.gitconfig", config: names, env: "GIT_CONFIG_GLOBAL=/dev/null", ships: true},
		"system":       {file: "/etc/gitconfig", config: names, env: "GIT_CONFIG_NOSYSTEM=0 GIT_CONFIG_SYSTEM=$ROOT/etc/gitconfig"},
		"environment":  {file: "/x", config: "*.pem", env: "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.excludesFile GIT_CONFIG_VALUE_0=$ROOT/x"},
		"relative":     {file: ".git/config", config: "[core]\nexcludesfile = ../home/my ignores\n"},
		"include":      {file: "~/.gitconfig", config: "[include]\npath = more\n"},
		"overridden":   {file: "~/.gitconfig", config: "[include]\npath = more\n[core]\nexcludesfile =\n", ships: true},
		"gitdir":       {file: "~/.gitconfig", config: include("gitdir:$ROOT/")},
		"any case":     {file: "~/.gitconfig", config: include("gitdir/i:PROJECT/")},
		"other gitdir": {file: "~/.gitconfig", config: include("gitdir:~/work/"), ships: true},
		"branch":       {file: "~/.gitconfig", config: include("onbranch:ma*")},
		"other branch": {file: "~/.gitconfig", config: include("onbranch:next"), ships: true},
		"remote":       {file: "~/.gitconfig", config: include("hasconfig:remote.*.url:https://example.com/**")},
	} {
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t)
			r.git(".", "remote", "add", "origin", "https://example.com/a/b")
			for name, content := range map[string]string{
				"mail/SKILL.md": main, "mail/key.pem": "", "~/my ignores": "*.pem", "~/more": names, c.file: c.config,
			} {
				r.write(name, content)
			}
			for pair := range strings.FieldsSeq(c.env) {
				name, value, _ := strings.Cut(pair, "=")
				r.Host.Env[name] = strings.ReplaceAll(value, "$ROOT", r.Host.Root)
			}
			if got, _ := r.pack("mail"); !slices.Equal(got, r.kept("mail")) || slices.Contains(got, "key.pem") != c.ships {
				t.Errorf("pack: %q\n git: %q", got, r.kept("mail"))
			}
		})
	}
}

func TestPackReadsTheIndexOrSaysThatItCannot(t *testing.T) {
	for form, caution := range map[string]string{"sparse": "", "no checksum": "", "split": "", "sha256": "", "damaged": "index cannot be read"} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t, map[string][]string{"sha256": {"--object-format=sha256"}}[form]...)
			for name, content := range map[string]string{"mail/SKILL.md": main, "mail/sample.pem": "", "other/a": "", ".gitignore": "*.pem"} {
				r.write(name, content)
			}
			r.git(".", "add", "--force", ".")
			r.git(".", "commit", "--message=start")
			r.write("mail/key.pem", "")
			index, _ := os.ReadFile(r.Path(".git/index"))
			switch form {
			case "sparse":
				r.git(".", "sparse-checkout", "set", "--sparse-index", "mail")
			case "no checksum":
				r.write(".git/index", string(index[:len(index)-20])+strings.Repeat("\x00", 20))
			case "split":
				r.git(".", "update-index", "--split-index")
			case "damaged":
				r.write(".git/index", string(index[4:]))
			}
			want := []string{"SKILL.md"}
			if caution == "" {
				want = append(want, "sample.pem")
			}
			got, p := r.pack("mail")
			if !slices.Equal(got, want) || (caution == "") != (p.Warnings == nil) || !strings.Contains(fmt.Sprint(p.Warnings), caution) {
				t.Errorf("got %q, with %q", got, p.Warnings)
			}
		})
	}
}

func TestARepositoryInASkillHasItsOwnRulesAndRunsNothing(t *testing.T) {
	r := newRepository(t)
	for name, content := range map[string]string{
		"mail/SKILL.md": main, ".gitignore": "*.txt", "mail/lib/a.txt": "", "mail/lib/key": "", "/lib/info/exclude": "key",
	} {
		r.write(name, content)
	}
	r.git("mail/lib", "init", "--separate-git-dir", r.Path("/lib"))
	r.git(".", "config", "core.fsmonitor", "touch "+r.Path("mail/ran"))
	r.write("mail/ignored.txt", "")
	r.pack("mail")
	if got, _ := r.pack("mail"); !slices.Equal(got, []string{"SKILL.md", "lib/a.txt"}) {
		t.Errorf("got %q", got)
	}
}
