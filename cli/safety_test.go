//go:build linux

package cli_test

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/cli"
	"skillsp/dev/fixture"
)

const fixable = "---\ndescription: Sorts mail: use it when asked to.\n---\n[a](gone.md)\n"

func twoSkills(t *testing.T) fixture.Project {
	return fixture.NewProject(t, txtar.Parse([]byte("-- .sid-code/skills/a/SKILL.md --\n"+fixable+"-- .sid-code/skills/b/SKILL.md --\n"+fixable)))
}

func TestWhatCannotBeReadGetsAFinding(t *testing.T) {
	if os.Geteuid() == 0 { // root reads everything, but not from a namespace of its own
		again := exec.Command("/proc/self/exe", "-test.run=^"+t.Name()+"$")
		again.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{ContainerID: 1, Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{ContainerID: 1, HostID: os.Getegid(), Size: 1}},
		}
		if output, err := again.CombinedOutput(); again.Process == nil && os.Getenv("CI") == "" {
			t.Skip("root cannot give up its rights here: ", err)
		} else if err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	for _, name := range []string{".sid-code/skills/a/SKILL.md", ".sid-code/skills/a"} {
		project := twoSkills(t)
		if err := os.Chmod(project.Path(name), 0); err != nil {
			t.Fatal(err)
		}
		got := run(t, project, []string{"check"})
		want := regexp.MustCompile(`(?s)^` + name + `:1:1: error: [^\n]*permission denied.*b/SKILL.md.*link-dead`)
		if err := os.Chmod(project.Path(name), 0o700); err != nil || !want.MatchString(got) {
			t.Errorf("%v\n%s", err, got)
		}
	}
}

type onWrite func(text string)

func (hear onWrite) Write(p []byte) (int, error) {
	hear(string(p))
	return len(p), nil
}

func TestFixLeavesAFileThatChangedMeanwhile(t *testing.T) {
	const name, newer = ".sid-code/skills/b/SKILL.md", fixable + "More.\n"
	project, said := twoSkills(t), ""
	cli.Run([]string{"check", "--fix"}, cli.Process{Dir: project.Dir, Host: project.Host, Stdout: io.Discard, Stderr: onWrite(func(text string) {
		said += text
		if strings.Contains(text, "fixed") {
			project.Write(t, txtar.File{Name: name, Data: []byte(newer)})
		}
	})})
	if got := run(t, project, []string{"cat", name}); got != newer || !strings.Contains(said, "cannot fix "+name+": it changed") {
		t.Errorf("it contains %q after:\n%s", got, said)
	}
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	for name, line := range map[string]string{
		".sid-code/skills/a/SKILL.md": "check --fix",
		".sid-code/skills/index.json": "catalog .sid-code/skills",
		"a.zip":                       "pack .sid-code/skills/a --runtime sid-code",
	} {
		project := twoSkills(t)
		project.Write(t, txtar.File{Name: ".sid-code/skills/index.json", Data: []byte(`{"skills": []}`)})
		project.Write(t, txtar.File{Name: "a.zip"})
		if err := os.Chmod(project.Path(name), 0o444); err != nil {
			t.Fatal(err)
		}
		before, said := run(t, project, []string{"cat", name}), run(t, project, words(line))
		if after := run(t, project, []string{"cat", name}); after != before || !strings.Contains(said, name+": it is read-only") {
			t.Errorf("%s contains %q after:\n%s", name, after, said)
		}
	}
}

func TestTextStaysTextInEveryOutput(t *testing.T) {
	const bait = "x\x1b[2J\u009b\u202e\n::error::y\r##[error]z"
	project, quoted := fixture.NewProject(t, &txtar.Archive{}), `"x\e[2J\x9b\u202e\n::error::y\r##[error]z"`
	for _, dir := range []string{".claude/skills/" + bait, ".agents/skills/" + bait, "::error::/" + bait} {
		src := "---\nname: " + quoted + "\ndescription: " + quoted + "\n---\n::error::[a](<gone\x1b.md>) !`\x1b[2J`\n"
		project.Write(t, txtar.File{Name: dir + "/SKILL.md", Data: []byte(src)})
	}
	acts := regexp.MustCompile(`(?m)[\x00-\x08\x0b-\x1f\x7f-\x9f\x{202e}]|<CR>|^\s*::error::|##\[`)
	for _, line := range []string{
		"check", "check --format json", "check --format sarif", "check --format github", "check --fix", "check --runtime all",
		"list", "list --format json", "list --runtime all", "list ::error::", "summary --runtime all", "summary --format json",
		"explain BAIT", "explain .claude/skills/BAIT --runtime all", "explain BAIT --format json", "explain BAITs", "check BAIT",
		"pack .claude/skills/BAIT --runtime claude-code -o BAIT.zip", "catalog .claude/skills", "new BAIT --runtime spec --description BAIT",
	} {
		args := strings.Fields(line)
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "BAIT", bait)
		}
		if got := run(t, project, args); acts.MatchString(got) || !strings.Contains(got, "[2J") && !strings.Contains(got, "%5B2J") {
			t.Errorf("%s prints %q in:\n%q", line, acts.FindString(got), got)
		}
	}
}

func TestALongCheckShowsItsProgressOnATerminal(t *testing.T) {
	project, said := fixture.NewProject(t, &txtar.Archive{}), ""
	for i := range 2000 {
		project.Write(t, txtar.File{Name: "skills/" + strconv.Itoa(i) + "/SKILL.md"})
	}
	stderr := onWrite(func(text string) { said += text })
	cli.Run([]string{"check"}, cli.Process{Dir: project.Dir, Host: project.Host, StderrTerminal: true, Stdout: io.Discard, Stderr: stderr})
	if !strings.Contains(said, "\rChecking 1,001 of 2,000") || !strings.HasSuffix(said, "\r\x1b[K") {
		t.Errorf("got %q", said)
	}
}
