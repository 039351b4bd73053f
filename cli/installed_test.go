package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/cli"
	"skillsp/dev/fixture"
)

// crowdedHome has every runtime, and more of each problem than a screen can show.
func crowdedHome(t *testing.T, skills int) func(args ...string) []byte {
	archive := new(txtar.Archive)
	add := func(name, content string) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(content)})
	}
	for _, dir := range []string{".sid-code", ".gemini", ".copilot", ".openclaw", ".config/opencode"} {
		add("~/"+dir+"/history", "")
	}
	for i := range skills {
		name := fmt.Sprintf("a-skill-with-a-long-name-%d", i)
		skill := fmt.Sprintf("---\nname: %s\ndescription: Does job %d. %s\n---\n", name, i, strings.Repeat("It goes on. ", i%30))
		add("~/.agents/skills/"+name+"/SKILL.md", skill)
		if i%10 == 0 {
			add("~/.claude/skills/"+name+"/SKILL.md", skill+"Changed.\n")
			add("~/.codex/skills/"+name+"/SKILL.md", skill)
			add("~/.claude/skills/dead-"+name+" -> gone", "")
			add("~/.agents/skills/long-"+name+"/SKILL.md", "---\ndescription: "+strings.Repeat("x", 2000+i)+"\n---\n")
		}
	}
	project := fixture.NewProject(t, archive)
	return func(args ...string) []byte {
		var out bytes.Buffer
		if status := cli.Run(args, cli.Process{Dir: project.Dir, Host: project.Host, Stdout: &out, Stderr: &out}); status != 0 {
			t.Fatalf("%v: exit %d\n%s", args, status, &out)
		}
		return out.Bytes()
	}
}

func TestInstalledFitsOneScreen(t *testing.T) {
	t.Parallel()
	run := crowdedHome(t, 1000)
	screen := string(run("installed"))
	rows := 0
	for line := range strings.Lines(screen) {
		rows += 1 + (len(line)-2)/120
	}
	if rows > 40 {
		t.Errorf("it takes %d rows:\n%s", rows, screen)
	}
	for _, want := range []string{"OpenClaw", "Most expensive", "Not on the model's list (", "Dead links (", "Installed several times (", "--all"} {
		if !strings.Contains(screen, want) {
			t.Errorf("it lacks %q:\n%s", want, screen)
		}
	}
	if crowded := string(run("installed", "--runtime", "openclaw")); !strings.Contains(crowded, "Remove other skills to make room for") {
		t.Errorf("it does not say that there are too many skills:\n%s", crowded)
	}
}

func TestInstalledTotalsAreThoseOfSummary(t *testing.T) {
	t.Parallel()
	run := crowdedHome(t, 100)
	type total struct {
		Runtime        string
		Listed, Tokens int
	}
	var report struct {
		Runtimes []total
		Listings []struct {
			total
			Entries []struct{}
		}
	}
	for _, args := range []string{"installed", "summary --runtime opencode,sid-code,claude-code,codex,gemini-cli,copilot,openclaw"} {
		if err := json.Unmarshal(run(strings.Fields(args+" --format json")...), &report); err != nil {
			t.Fatal(err)
		}
	}
	var want []total
	for _, l := range report.Listings {
		want = append(want, total{l.Runtime, len(l.Entries), l.Tokens})
	}
	if len(want) != 7 || !reflect.DeepEqual(report.Runtimes, want) {
		t.Errorf("got %v, want %v", report.Runtimes, want)
	}
}
