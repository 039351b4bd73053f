package sidcode_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/resolve"
	"skillsp/resolve/internal/runtimes/sidcode"
	"skillsp/schema/rule"
)

// recorded is a skill that was alone in a trusted project, with what sid-code 0.1.601 did.
type recorded struct {
	Files           map[string]string // one file, below .sid-code/skills
	Starts          bool
	Error           string
	Status          resolve.Status
	ID, Description string
	Text            string // what follows "- ID: " in the listing
	Approval        *bool
	Fields          map[string]any
	Unsettled       []string        // the fields that a later version reads differently, so that Fields lacks them
	Activates       map[string]bool // whether the skill can be called after a tool has read each file
	Body            string          // after a call with the recordedArguments
}

var recordedArguments = []string{"alpha", "beta"}

type judged struct {
	skill    *resolve.Skill
	verdict  *resolve.Verdict
	findings []finding.Finding
}

func judge(t *testing.T, want recorded, touched ...string) judged {
	root := t.TempDir()
	host := resolve.Host{NoHome: true, Root: root, OS: "linux"}
	for _, rel := range touched {
		host.TouchedFiles = append(host.TouchedFiles, filepath.Join(root, filepath.FromSlash(rel)))
	}
	var path string
	buffers := map[string]string{}
	for rel, content := range want.Files {
		path = filepath.Join(root, ".sid-code", "skills", filepath.FromSlash(rel))
		buffers[path] = content
	}
	options := workspace.Options{Host: host, Runtimes: []string{"sid-code"}, Launch: root, Roots: []string{root}}
	snapshot := workspace.New(options).WithBuffers(buffers)
	s, ok := snapshot.Skill(path)
	if !ok {
		t.Fatalf("%s is no skill", path)
	}
	return judged{s, s.Verdicts[0], snapshot.Findings(path)}
}

func (j judged) stopsAtStart() bool {
	return slices.ContainsFunc(j.findings, func(f finding.Finding) bool {
		return f.Severity == rule.Error && strings.Contains(f.Message.String(), "sid-code will exit at start")
	})
}

func (j judged) warns(of *rule.Rule) bool {
	return slices.ContainsFunc(j.findings, func(f finding.Finding) bool { return f.Rule == of && f.Severity <= rule.Warning })
}

func TestRecording(t *testing.T) {
	data, err := os.ReadFile("testdata/skills.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range slices.Collect(strings.Lines(string(data))) {
		var want recorded
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		t.Run(strconv.Itoa(i+1), func(t *testing.T) { compare(t, want) })
	}
}

func compare(t *testing.T, want recorded) {
	j := judge(t, want)
	v := j.verdict
	switch {
	case j.stopsAtStart() == want.Starts:
		t.Fatalf("%q stops the start: %v; sid-code: %q", want.Files, j.stopsAtStart(), want.Error)
	case !want.Starts && v.Status == resolve.Skipped:
		return
	case v.Status != want.Status:
		t.Fatalf("%q is %s (%s); sid-code: %q", want.Files, v.Status, v.Reason, want.Status)
	case v.Status == resolve.Skipped:
		return
	case v.ID != want.ID || v.Description != want.Description:
		t.Errorf("%q gives %q, %q; sid-code: %q, %q", want.Files, v.ID, v.Description, want.ID, want.Description)
	}
	if entry, _ := v.Entry(); want.Status == resolve.Listed && entry.Text != "- "+want.ID+": "+want.Text {
		t.Errorf("%q is listed as %q; sid-code: %q", want.Files, entry.Text, want.Text)
	}
	if want.Approval != nil && v.Approval != *want.Approval {
		t.Errorf("%q needs approval: %v; sid-code: %v", want.Files, v.Approval, *want.Approval)
	}
	compareFields(t, want, j)
	for file, activates := range want.Activates {
		if got := judge(t, want, file).verdict.Status; (got == resolve.Listed) != activates {
			t.Errorf("%q is %s after %s is read; sid-code activates it: %v", want.Files, got, file, activates)
		}
	}
	if want.Body != "" {
		compareBody(t, want, j)
	}
}

func compareFields(t *testing.T, want recorded, j judged) {
	got := sidcode.KeptFields(j.skill.File, j.skill.Doc)
	for _, name := range want.Unsettled {
		delete(got, name)
	}
	if len(got)+len(want.Fields) > 0 && !reflect.DeepEqual(got, want.Fields) {
		t.Errorf("%q has the fields %v; sid-code: %v", want.Files, got, want.Fields)
	}
}

var placeholder = regexp.MustCompile(`\$[\pL\pN_]+`)

// compareBody puts in the arguments whose names the model says are replaced. A placeholder that stays needs a warning.
func compareBody(t *testing.T, want recorded, j judged) {
	values := map[string]string{}
	for i, value := range recordedArguments {
		values["$"+strconv.Itoa(i+1)] = value
	}
	for i, name := range j.verdict.Arguments() {
		values["$"+name] = recordedArguments[i]
	}
	doc := j.skill.Doc
	got := placeholder.ReplaceAllStringFunc(strings.TrimSpace(doc.BodySpan.In(doc.Text)), func(written string) string {
		return cmp.Or(values[written], written)
	})
	if got != want.Body {
		t.Errorf("%q gives the body %q; sid-code: %q", want.Files, got, want.Body)
	}
	if j.warns(rule.VariableLiteral) != strings.Contains(want.Body, "$") {
		t.Errorf("%q has a warning on a placeholder: %v; sid-code gives %q", want.Files, j.warns(rule.VariableLiteral), want.Body)
	}
}
