package cli_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/internal/fixture"
)

func TestReadmeShowsTheRealOutput(t *testing.T) {
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	project := fixture.Lay(t, &txtar.Archive{})
	if err := os.CopyFS(project.Path("examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	_, rest, found := strings.Cut(string(readme), "```sh\ngo run . ")
	if !found {
		t.Fatal("the README has no command to try")
	}
	command, rest, _ := strings.Cut(rest, "\n```\n\n```text\n")
	shown, _, _ := strings.Cut(rest, "```")
	if got := run(t, project, strings.Fields(command)); got != shown {
		t.Errorf("the README's output is stale; %s prints:\n%s", command, got)
	}
}
