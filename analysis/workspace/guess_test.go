package workspace_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
)

// TestGuessThatBringsAnErrorIsLeftOut is no txtar case, because no fix in those may add an error.
func TestGuessThatBringsAnErrorIsLeftOut(t *testing.T) {
	const subagent = "---\nname: NAME\ndescription: Reads files.\nallowed-tools: Read\n---\nRead them.\n"
	p := fixture.NewProject(t, &txtar.Archive{Files: []txtar.File{
		{Name: ".skillsp.yaml", Data: []byte("policies: [{files: '**/strict.md', schema: {properties: {tools: false}}}]\n")},
		{Name: ".claude/agents/strict.md", Data: []byte(strings.Replace(subagent, "NAME", "strict", 1))},
		{Name: ".claude/agents/free.md", Data: []byte(strings.Replace(subagent, "NAME", "free", 1))},
	}})
	snapshot := workspace.New(workspace.Options{Host: p.Host, Launch: p.Dir, Roots: []string{p.Dir}}).WithRules([]string{"field-ignored"})
	guessed := snapshot.Guessed([]string{p.Dir}, func(string) bool { return true })
	free, strict := snapshot.View.Real(p.Path(".claude/agents/free.md")), snapshot.View.Real(p.Path(".claude/agents/strict.md"))
	if len(guessed.Texts) != 1 || !strings.Contains(guessed.Texts[free], "\ntools: Read\n") {
		t.Errorf("the new texts are %q, want only free.md with the key tools", guessed.Texts)
	}
	if got, want := guessed.Refused[strict].String(), "the file would then have an error of the rule policy-schema"; got != want {
		t.Errorf("strict.md is left because %q, want %q", got, want)
	}
}
