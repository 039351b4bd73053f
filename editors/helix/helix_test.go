// Package helix_test runs the configuration in a real Helix.
package helix_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

func TestHelix(t *testing.T) {
	helix := fixture.ProgramSince(t, "hx", "--version", "24.07")
	tmux := fixture.ProgramSince(t, "tmux", "-V", "3.3")
	languages, err := os.ReadFile("languages.toml")
	if err != nil {
		t.Fatal(err)
	}
	scripts, err := os.ReadFile("scripts.toml")
	if err != nil {
		t.Fatal(err)
	}
	const file = ".sid-code/skills/my-skill/SKILL.md"
	project := fixture.NewProject(t, &txtar.Archive{Files: []txtar.File{
		{Name: "~/.config/helix/languages.toml", Data: languages},
		{Name: ".helix/languages.toml", Data: scripts},
		{Name: file, Data: []byte("---\nname: My Skill\ndescription: Sorts the inbox. Use when asked to tidy mail.\n---\n\n# Steps\nSort.\n")},
		{Name: "kit/.claude-plugin/plugin.json", Data: []byte(`{"name": "kit", "skills": ["./extra/tea"]}`)},
		{Name: "kit/extra/tea/SKILL.md", Data: []byte("---\nname: tea\ndescription: Makes tea. Use when asked for a cup.\n---\nBoil the water.\n" +
			"Run `python3 brew.py`.\n")},
		{Name: "kit/extra/tea/brew.py", Data: []byte("print(1)\n")},
	}})
	env := []string{"HOME=" + project.Home, "PATH=" + fixture.Build(t), "LANG=C.UTF-8", "COLORTERM=truecolor"}
	socket := filepath.Join(project.Home, "tmux")
	terminal := func(args ...string) string {
		cmd := exec.Command(tmux, append([]string{"-S", socket, "-f", os.DevNull}, args...)...)
		cmd.Dir, cmd.Env = project.Dir, env
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	expect := func(want string, keys ...string) {
		t.Helper()
		terminal(append([]string{"send-keys"}, keys...)...)
		for deadline := time.Now().Add(20 * time.Second); !strings.Contains(terminal("capture-pane", "-p"), want); time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("want %q, got:\n%s", want, terminal("capture-pane", "-p"))
			}
		}
	}

	terminal("new-session", "-d", "-x", "160", "-y", "40", helix, file)
	defer terminal("kill-server")
	expect("●", "")
	expect("sid-code will skip this skill", "/My Skill", "Enter")
	expect("The skill's ID and slash command", "gs", "Space", "k")
	expect("Change the name to my-skill", "Space", "a")
	expect("name: my-skill", "Enter")
	expect("markup.heading", "/Steps", "Enter", ":tree-sitter-highlight-name", "Enter")
	expect("Move this section", "Space", "a")
	expect("Read [references/steps.md]", "Enter")
	if moved, err := os.ReadFile(project.Path(".sid-code/skills/my-skill/references/steps.md")); string(moved) != "# Steps\nSort.\n" {
		t.Errorf("before any save, the new file holds %q (%v)", moved, err)
	}
	expect("./extra/tea", ":open kit/.claude-plugin/plugin.json", "Enter")
	expect("Boil the water.", "/extra", "Enter", "gd")
	expect("print(1)", ":open kit/extra/tea/brew.py", "Enter")
	expect("●", "/\\)", "Enter", "d")
	expect("script-syntax", "Space", "d")
}
