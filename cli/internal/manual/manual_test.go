package manual

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/internal/archive"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md and docs/fields.md")

func TestPagesAreTrue(t *testing.T) {
	for _, page := range rule.Pages() {
		t.Run(page.Name, func(t *testing.T) {
			t.Parallel()
			if page.Name == "check-failed" {
				return // no file is known to cause it; analysis tests it with a rule that crashes
			}
			if page.Name == "reference-removed" {
				return // it needs a history; the cases in testdata/cli/references have one
			}
			if runtime.GOOS == "windows" && (page.Name == "script-crlf" || page.Name == "script-not-executable") {
				t.Skip("here only git knows a file's mode and line ends")
			}
			if page.Summary == "" || page.Severity == "" || page.Why == "" || len(page.Prefer) == 0 {
				t.Error("the page needs a summary, a severity, a reason and files to prefer")
			}
			var runtimes []string
			if page.Name == "port-loses" {
				runtimes = []string{"codex"}
			}
			avoided := check(t, page.Avoid, runtimes)
			if i := slices.IndexFunc(avoided, func(f finding.Finding) bool { return f.Rule.Name == page.Name }); i < 0 {
				t.Errorf("the files to avoid do not give the rule, but %+v", avoided)
			} else if severity := avoided[i].Severity.String(); !strings.Contains(page.Severity, severity) {
				t.Errorf("the files to avoid give the severity %s, and the page says %q", severity, page.Severity)
			}
			for _, f := range check(t, overlay(page.Avoid, page.Prefer), runtimes) {
				if f.Rule.Name == page.Name || f.Severity <= rule.Warning {
					t.Errorf("the files to prefer give %s: %s", f.Rule, f.Message)
				}
			}
		})
	}
}

func check(t *testing.T, files []txtar.File, runtimes []string) []finding.Finding {
	t.Helper()
	project := fixture.NewProject(t, &txtar.Archive{Files: files})
	snapshot := workspace.New(workspace.Options{Host: project.Host, Runtimes: runtimes, Launch: project.Dir})
	if data, err := os.ReadFile(project.Path("mail.zip")); err == nil {
		entries, err := archive.Read(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		return snapshot.Unpack(project.Path("mail.zip"), entries, nil).Report().Findings
	}
	return snapshot.Check([]string{project.Dir}).Findings
}

func overlay(below, above []txtar.File) []txtar.File {
	files := slices.Clone(below)
	for _, file := range above {
		name, _ := caption(file.Name)
		files = slices.DeleteFunc(files, func(old txtar.File) bool {
			oldName, _ := caption(old.Name)
			return oldName == name
		})
		if file.Name != name+" removed" {
			files = append(files, file)
		}
	}
	return files
}

func TestDocsAreCurrent(t *testing.T) {
	for name, want := range map[string]string{"rules.md": Rules(rule.Pages()), "fields.md": Fields(resolve.Runtimes())} {
		path := filepath.Join("..", "..", "..", "docs", name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("docs/%s is stale; run: go test ./cli/internal/manual -update", name)
		}
	}
}
