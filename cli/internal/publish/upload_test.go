package publish_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/publish"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

// TestPackTakesOnlyValidUploads packs each recorded skill that Nexent refused, or stored under another name.
func TestPackTakesOnlyValidUploads(t *testing.T) {
	data, err := os.ReadFile("../../../resolve/internal/runtimes/nexent/testdata/uploads.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var upload struct {
			Files       map[string]string
			Loads       bool
			Name, Error string
		}
		if err := json.Unmarshal([]byte(line), &upload); err != nil {
			t.Fatal(err)
		}
		root := t.TempDir()
		dir, buffers := filepath.Join(root, "skill"), map[string]string{}
		for rel, content := range upload.Files {
			buffers[filepath.Join(dir, filepath.FromSlash(rel))] = content
		}
		host := resolve.Host{NoHome: true, Root: root, OS: "linux"}
		options := workspace.Options{Host: host, Runtimes: []string{"nexent"}, Launch: root, Roots: []string{root}}
		snapshot := workspace.New(options).WithBuffers(buffers)
		s, ok := snapshot.Skill(filepath.Join(dir, "SKILL.md"))
		if !ok {
			t.Fatalf("%q is not a skill", upload.Files)
		}
		if upload.Loads && upload.Name == s.Doc.Front.Root.Get("name").Text {
			continue
		}
		p, err := publish.Pack(snapshot, dir, publish.Options{Output: filepath.Join(t.TempDir(), "skill.zip")})
		if err != nil {
			t.Fatal(err)
		}
		isError := func(f finding.Finding) bool { return f.Severity == rule.Error }
		if len(p.Refusals) == 0 && !slices.ContainsFunc(p.Unpacked.Report().Findings, isError) {
			t.Errorf("%q is packed; Nexent: %q, %q", upload.Files, upload.Name, upload.Error)
		}
	}
}
