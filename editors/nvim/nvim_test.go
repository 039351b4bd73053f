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

	"skillsp/dev/fixture"
)

func TestNeovim(t *testing.T) { session(t) }

// On macOS and Windows, Neovim offers that by itself.
func TestNeovimThatWatchesFiles(t *testing.T) { session(t, "WATCH=1") }

// The script checks the disk after each step.
func TestNeovimLosesNoText(t *testing.T) { play(t, "disk.txtar", "disk.lua") }

// play runs a script of testdata in the project that an archive contains.
func play(t *testing.T, files, script string, env ...string) (*txtar.Archive, fixture.Project) {
	nvim := fixture.ProgramSince(t, "nvim", "--version", "0.11")
	archive, err := txtar.ParseFile(filepath.Join("testdata", files))
	must(t, err)
	project, bin := fixture.NewProject(t, archive), fixture.Build(t)
	// Where plugin managers put a plugin.
	plugin := filepath.Join(project.Home, ".local/share/nvim/site/pack/test/start/skillsp")
	must(t, os.CopyFS(plugin, os.DirFS(".")))

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, nvim, "--headless", "-n",
		"-c", "lua dofile(vim.env.PLUGIN .. '/testdata/"+script+"')", "-c", "cquit")
	cmd.Dir = project.Dir
	cmd.Env = append([]string{"HOME=" + project.Home, "PATH=" + bin, "PLUGIN=" + plugin, "LANG=C.UTF-8"}, env...)
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "passed") {
		t.Fatalf("%v\n%s", err, out)
	}
	return archive, project
}

func session(t *testing.T, env ...string) {
	archive, project := play(t, "project.txtar", "session.lua", env...)
	for name, want := range map[string]string{
		".sid-code/skills/inbox/SKILL.md": strings.NewReplacer("My Skill", "inbox", "guide.md",
			"docs/the%20guide.md").Replace(string(archive.Files[1].Data)),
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

func TestNeovimPreviewsTheFixesOfARule(t *testing.T) {
	play(t, "preview.txtar", "preview.lua")
}
