//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// Each setting names a program that leaves a file in /ran. $RUN stands for it.
const configThatRuns = `
[core]
	fsmonitor = $RUN fsmonitor
	hooksPath = $ROOT/hooks
	pager = $RUN pager
	editor = $RUN editor
	askPass = $RUN askpass
	sshCommand = $RUN ssh
	alternateRefsCommand = $RUN alternates
	fileMode = false
[pager]
	config = $RUN pager
	ls-files = $RUN pager
[alias]
	cat-file = !$RUN alias
[filter "x"]
	clean = $RUN clean
	smudge = $RUN smudge
[diff "x"]
	textconv = $RUN textconv
	command = $RUN diff
[credential]
	helper = !$RUN credential
[protocol]
	allow = always
[protocol "file"]
	allow = always
[remote "origin"]
	uploadPack = $RUN fetch
[trace2]
	eventTarget = $ROOT/ran/trace
`

const skillWithScript = `
-- .gitattributes --
* filter=x diff=x
-- .gitignore --
*.log
-- .claude/skills/mail/SKILL.md --
---
name: mail
description: Sorts mail. Use when asked to tidy an inbox.
---
Run ` + "`./scripts/sort.sh`" + `.
-- .claude/skills/mail/scripts/sort.sh exec --
#!/bin/sh
-- .claude/skills/mail/run.log --
`

func TestGitStartsNoProgramAndFetchesNothing(t *testing.T) {
	const main = ".claude/skills/mail/SKILL.md"
	project := fixture.NewProject(t, txtar.Parse([]byte(skillWithScript)))
	write := func(name, content string) { project.Write(t, txtar.File{Name: name, Data: []byte(content)}) }
	ran := func() string {
		entries, _ := os.ReadDir(project.Path("/ran"))
		return fmt.Sprint(entries)
	}
	for _, line := range []string{"One.", "Two."} {
		run(t, project, []string{"append", main, line})
		project.Commit(t)
	}
	project.Git(t, "config", "uploadpack.allowFilter", "true")
	project.Git(t, "clone", "--no-local", "--filter=blob:none", ".", "../partial")
	project.Dir = project.Path("../partial")
	run(t, project, []string{"append", main, "Three."})
	write(".claude/skills/mail/run.log", "")

	const leavesFile = "#!/bin/sh\n: >\"$ROOT/ran/$1\"\nexit 1\n"
	if err := os.Mkdir(project.Path("/ran"), 0o750); err != nil {
		t.Fatal(err)
	}
	write("/run exec", leavesFile)
	for _, hook := range []string{"post-index-change", "reference-transaction"} {
		write("/hooks/"+hook+" exec", leavesFile)
	}
	config := strings.ReplaceAll(configThatRuns, "$RUN", "$ROOT/run")
	own, _ := os.ReadFile(project.Path(".git/config"))
	write(".git/config", string(own)+config)
	write("~/.gitconfig", config)

	const environment = "GIT_PAGER=$ROOT/run GIT_TRACE=$ROOT/ran/trace GIT_NO_LAZY_FETCH=0 GIT_ALLOW_PROTOCOL=file " +
		"GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.fsmonitor GIT_CONFIG_VALUE_0=$ROOT/run "
	for line, want := range map[string]string{
		"diff HEAD":                       "No skill's status",
		"diff HEAD~":                      "skillsp fetches nothing",
		"diff " + strings.Repeat("a", 40): "no revision",
		"diff HEAD~...HEAD":               "skillsp fetches nothing",
		"diff HEAD...":                    "No skill's status",
		"check --since HEAD":              "1 skill",
		"check --since HEAD~":             "skillsp fetches nothing",
		"audit":                           "scripts/sort.sh",
		"pack .claude/skills/mail":        "run.log",
	} {
		if got := run(t, project, words(environment+line)); !strings.Contains(got, want) || ran() != "[]" {
			t.Fatalf("%s ran %s, and printed:\n%s", line, ran(), got)
		}
	}

	// The same commands do start these when nothing guards them.
	project.Git(t, "ls-files")
	project.Git(t, "-c", "alias.try=!git cat-file -e HEAD~:"+main+" || true", "try")
	for _, name := range []string{"fsmonitor", "fetch", "trace"} {
		if !strings.Contains(ran(), name) {
			t.Errorf("git itself ran %s, and not %s", ran(), name)
		}
	}
}

func TestWithoutGit(t *testing.T) {
	project := fixture.NewProject(t, txtar.Parse([]byte(skillWithScript)))
	project.Commit(t)
	project.Write(t, txtar.File{Name: "/loose/mail/SKILL.md", Data: []byte("---\nname: mail\ndescription: Sorts mail. Use when asked to.\n---\n")})
	t.Setenv("PATH", t.TempDir())
	for line, want := range map[string]string{
		"check":                    "1 skill",
		"diff HEAD":                "git is not installed",
		"pack .claude/skills/mail": "git is not installed",
		"cd /loose pack mail":      "mail.zip",
	} {
		got := run(t, project, words(line))
		if failed := strings.Contains(got, "\nexit "); !strings.Contains(got, want) || failed != strings.HasPrefix(want, "git") {
			t.Errorf("%s printed:\n%s", line, got)
		}
	}
}
