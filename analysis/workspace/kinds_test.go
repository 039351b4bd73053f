package workspace_test

import (
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/resolve"
)

func TestEachFileHasItsKindsAndSubject(t *testing.T) {
	const main = "mail/SKILL.md"
	cases := []struct {
		path, text, subject string
		kinds               []workspace.Kind
	}{
		{".skillsp.yaml", "", ".skillsp.yaml", []workspace.Kind{workspace.ConfigFile}},
		{main, "---\nname: mail\ndescription: Sorts mail.\n---\n", main, []workspace.Kind{workspace.SkillFile}},
		{"lower/skill.MD", "", "lower/skill.MD", []workspace.Kind{workspace.SkillFile}},
		{"mail/rules.markdown", "", main, []workspace.Kind{workspace.BundledMarkdown, workspace.BundledFile}},
		{"mail/AGENTS.md", "", main, []workspace.Kind{workspace.BundledMarkdown, workspace.PromptFile, workspace.BundledFile}},
		{"mail/config/schema.yaml", "to: {type: string}\n", main, []workspace.Kind{workspace.ParameterFile, workspace.BundledFile}},
		{"mail/evals/trigger.json", "[]", main, []workspace.Kind{workspace.EvalsFile, workspace.RequestsFile, workspace.BundledFile}},
		{"mail/evals/files/input.json", "[]", main, []workspace.Kind{workspace.BundledFile}},
		{"mail/other.yaml", "", main, []workspace.Kind{workspace.BundledFile}},
		{".claude/commands/go.md", "", ".claude/commands/go.md", []workspace.Kind{workspace.CommandFile, workspace.PromptFile, workspace.SharedFile}},
		{".mcp.json", "{}", ".mcp.json", []workspace.Kind{workspace.SharedFile}},
		{"opencode.json", "{}", "opencode.json", []workspace.Kind{workspace.SettingsFile}},
		{"site/index.json", `{"skills": [{"name": "a", "files": ["a.md"]}]}`, "site/index.json", []workspace.Kind{workspace.CatalogFile}},
		{"web/index.json", "{}", "", nil},
		{"README.md", "", "README.md", []workspace.Kind{workspace.ProjectReadme, workspace.ReadmeFile}},
		{"docs/README.md", "", "", []workspace.Kind{workspace.ReadmeFile}},
		{"notes.md", "", "", nil},
	}
	var archive txtar.Archive
	for _, c := range cases {
		archive.Files = append(archive.Files, txtar.File{Name: c.path, Data: []byte(c.text)})
	}
	p := fixture.NewProject(t, &archive)
	snapshot := workspace.New(workspace.Options{Host: resolve.Host{NoHome: true}, Roots: []string{p.Path(".")}})
	for _, c := range cases {
		path := p.Path(c.path)
		if got := slices.Collect(snapshot.Kinds(path)); !slices.Equal(got, c.kinds) {
			t.Errorf("%s is of the kinds %v, want %v", c.path, got, c.kinds)
		}
		if got, ok := snapshot.Subject(path); ok != (c.subject != "") || ok && got != p.Path(c.subject) {
			t.Errorf("%s has the subject %q, want %q", c.path, got, c.subject)
		}
		if !snapshot.MayChangeScan(path) {
			t.Errorf("the watcher would miss a new %s", c.path)
		}
	}
	if snapshot.MayChangeScan(p.Path("main.o")) {
		t.Error("a build would set off a scan")
	}
}
