package nexent_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/parameters"
	"skillsp/schema/rule"
)

// upload is a skill, with what Nexent at 1b055ed did when it was uploaded.
type upload struct {
	Files             map[string]string
	Loads             bool
	Name, Description string
	Error             string
	Parameters        map[string]struct {
		Type     string
		Required bool
	}
	Scripts, References map[string]bool
}

func eachUpload(t *testing.T, run func(*testing.T, upload)) {
	data, err := os.ReadFile("testdata/uploads.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range slices.Collect(strings.Lines(string(data))) {
		var u upload
		if err := json.Unmarshal([]byte(line), &u); err != nil {
			t.Fatal(err)
		}
		t.Run(strconv.Itoa(i+1), func(t *testing.T) { run(t, u) })
	}
}

// judged is a skill in a project that has nothing else.
type judged struct {
	snapshot *workspace.Snapshot
	skill    *resolve.Skill
	verdict  *resolve.Verdict
	findings []finding.Finding
}

func emptyProject(root string, runtimes ...string) *workspace.Snapshot {
	return workspace.New(workspace.Options{
		Host: resolve.Host{NoHome: true, Root: root, OS: "linux"}, Runtimes: runtimes, Launch: root, Roots: []string{root},
	})
}

func judge(t *testing.T, texts map[string]string, others ...string) judged {
	root := t.TempDir()
	dir, buffers := filepath.Join(root, "skill"), map[string]string{}
	for rel, content := range texts {
		buffers[filepath.Join(dir, filepath.FromSlash(rel))] = content
	}
	return judgeAt(t, emptyProject(root, append([]string{"nexent"}, others...)...).WithBuffers(buffers), filepath.Join(dir, "SKILL.md"))
}

func judgeAt(t *testing.T, snapshot *workspace.Snapshot, path string) judged {
	s, ok := snapshot.Skill(path)
	if !ok {
		t.Fatalf("%s is no skill", path)
	}
	i := slices.IndexFunc(s.Verdicts, func(v *resolve.Verdict) bool { return v.Runtime.Name == "nexent" })
	return judged{snapshot, s, s.Verdicts[i], snapshot.Findings(path)}
}

func (j judged) loads() bool { return j.verdict.Status == resolve.Listed }

// rejections returns the step that each finding on a rejected upload names, if it also has a way out.
func (j judged) rejections() (steps []string) {
	for _, f := range j.findings {
		if m := rejection.FindStringSubmatch(f.Message.String()); m != nil && f.Severity <= rule.Warning {
			steps = append(steps, m[1])
		}
	}
	return steps
}

var rejection = regexp.MustCompile(`(?s)Nexent will reject the upload (?:in its|when it reads the) (web form|backend|database|parameters).*\. \S`)

func TestRecording(t *testing.T) {
	eachUpload(t, func(t *testing.T, u upload) {
		j := judge(t, u.Files)
		v, steps := j.verdict, j.rejections()
		switch {
		case j.loads() != u.Loads:
			t.Fatalf("%q is %s (%s); Nexent: %q", u.Files, v.Status, v.Reason, u.Error)
		case u.Loads && (v.ID != u.Name || v.Description != u.Description):
			t.Errorf("%q gives %q, %q; Nexent: %q, %q", u.Files, v.ID, v.Description, u.Name, u.Description)
		case u.Loads != (steps == nil), slices.Contains(steps, "web form") != strings.HasPrefix(u.Error, "form:"):
			t.Errorf("%q has findings on the steps %q; Nexent: %q", u.Files, steps, u.Error)
		}
		if u.Loads {
			compareParameters(t, u, j)
			comparePaths(t, u, j)
		}
	})
}

func compareParameters(t *testing.T, u upload, j judged) {
	var inputs []parameters.Input
	if path := parameters.Find(j.snapshot.View, j.skill.Dir).Schema; path != "" {
		inputs = parameters.Inputs(j.snapshot.View.Read(path))
	}
	if len(inputs) != len(u.Parameters) || slices.ContainsFunc(inputs, func(input parameters.Input) bool {
		want := u.Parameters[input.Name]
		return input.Type != want.Type || input.Required != want.Required
	}) {
		t.Errorf("%q gives the parameters %v; Nexent: %v", u.Files, inputs, u.Parameters)
	}
}

func comparePaths(t *testing.T, u upload, j judged) {
	works := map[string]bool{}
	maps.Copy(works, u.Scripts)
	maps.Copy(works, u.References)
	for path, want := range works {
		dead := slices.ContainsFunc(j.findings, func(f finding.Finding) bool {
			rel, _ := files.Below(j.skill.Dir, f.Path)
			return f.Span.In(u.Files[rel]) == path && (f.Severity == rule.Error || f.Rule == rule.ScriptUnrunnable)
		})
		if dead == want {
			t.Errorf("%s is reported as dead: %v; it works in Nexent: %v", path, dead, want)
		}
	}
}
