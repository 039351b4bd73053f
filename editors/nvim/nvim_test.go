// Package nvim_test runs the plugin in a real Neovim.
package nvim_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"skillsp/internal/fixture"
)

func TestNeovim(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("nvim is not installed")
	}
	must(t, err)
	plugin, err := os.Getwd()
	must(t, err)
	archive, err := txtar.ParseFile("testdata/project.txtar")
	must(t, err)
	project, bin := fixture.Lay(t, archive), t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "skillsp").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, nvim, "--clean", "--headless", "-n",
		"--cmd", "lua vim.opt.runtimepath:append(vim.env.PLUGIN)",
		"-c", "lua dofile(vim.env.PLUGIN .. '/testdata/session.lua')", "-c", "cquit")
	cmd.Dir = project.Dir
	cmd.Env = []string{"HOME=" + project.Home, "PATH=" + bin, "PLUGIN=" + plugin, "LANG=C.UTF-8"}
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "passed") {
		t.Fatalf("%v\n%s", err, out)
	}

	for name, want := range map[string]string{
		".sid-code/skills/inbox/SKILL.md":          strings.NewReplacer("My Skill", "inbox", "guide.md", "docs/the%20guide.md").Replace(string(archive.Files[1].Data)),
		".sid-code/skills/inbox/docs/the guide.md": string(archive.Files[2].Data),
		".sid-code/settings.json":                  strings.Replace(string(archive.Files[3].Data), "my-skill", "inbox", 1),
	} {
		if saved, err := os.ReadFile(project.Path(name)); string(saved) != want {
			t.Errorf("%s holds (%v):\n%s\nwant:\n%s", name, err, saved, want)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
