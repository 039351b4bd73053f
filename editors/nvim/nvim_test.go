// Package nvim_test runs the plugin in a real Neovim.
package nvim_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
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

	saved, err := os.ReadFile(filepath.Join(project.Dir, ".sid-code/skills/my-skill/SKILL.md"))
	must(t, err)
	if want := strings.Replace(string(archive.Files[1].Data), "My Skill", "my-skill", 1); string(saved) != want {
		t.Errorf("saved:\n%s\nwant:\n%s", saved, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
