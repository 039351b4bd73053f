package check_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/check"
	"skillsp/cli"
	"skillsp/dev/fixture"
	"skillsp/resolve"
)

const project = `-- .claude/skills/poczta żółta/SKILL.md --
---
name: poczta
description: Sortuje pocztę 📬 #pilne
---
Zobacz 📬 [zasady](zasady.md).
-- .claude/skills/poczta żółta/Zasady.md --
-- .skillsp.yaml --
runtimez: []
`

func TestFindingsAreThoseOfTheCommandLine(t *testing.T) {
	dir := fixture.NewProject(t, txtar.Parse([]byte(project))).Path(".")
	var out bytes.Buffer
	cli.Run([]string{"check", "--no-home", "--format", "json"}, cli.Process{Dir: dir, Host: resolve.Host{OS: runtime.GOOS}, Stdout: &out, Stderr: &out})
	var want check.Result
	if err := json.Unmarshal(out.Bytes(), &want); err != nil || len(want.Findings) < 3 {
		t.Fatalf("%v: %s", err, &out)
	}
	got, err := check.Folder(dir, check.Options{})
	if err != nil || fmt.Sprint(got.Findings) != fmt.Sprint(want.Findings) {
		t.Errorf("got %v, %v\nwant %v", got.Findings, err, want.Findings)
	}
}

func TestBadInputIsAnError(t *testing.T) {
	p := fixture.NewProject(t, txtar.Parse([]byte(project)))
	for _, c := range []struct{ dir, runtime, want string }{
		{"absent", "spec", "cannot read"},
		{".skillsp.yaml", "spec", "is not a folder"},
		{".", "opencod", "did you mean opencode?"},
	} {
		if _, err := check.Folder(p.Path(c.dir), check.Options{Runtimes: []string{c.runtime}}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want %q", c.dir, c.runtime, err, c.want)
		}
	}
}
