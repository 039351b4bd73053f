// Package nvim_test runs the plugin in a real Neovim.
package nvim_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

func TestNeovim(t *testing.T) {
	e := editor{fixture.ProgramSince(t, "nvim", "--version", "0.11"), fixture.Build(t)}
	t.Run("session", func(t *testing.T) { e.session(t) })
	// On macOS and Windows, Neovim offers that by itself.
	t.Run("session that watches files", func(t *testing.T) { e.session(t, "WATCH=1") })
	// The script checks the disk after each step.
	t.Run("loses no text", func(t *testing.T) { e.play(t, "disk.txtar", "disk.lua") })
	t.Run("previews the fixes of a rule", func(t *testing.T) { e.play(t, "preview.txtar", "preview.lua") })
	t.Run("views", func(t *testing.T) { e.play(t, "market.txtar", "views.lua") })
	t.Run("one server for a folder", func(t *testing.T) { e.play(t, "market.txtar", "roots.lua") })
	t.Run("trigger tests", func(t *testing.T) {
		web := httptest.NewServer(http.HandlerFunc(model))
		defer web.Close()
		e.play(t, "market.txtar", "triggers.lua", "ENDPOINT="+web.URL, "SKILLSP_API_KEY=key-of-the-environment")
	})
}

// model needs one of two keys and a field in the body, and then chooses kit:tea whenever that is listed.
func model(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	switch key := r.Header.Get("Authorization"); {
	case key != "Bearer key-of-the-environment" && key != "Bearer key-that-was-typed":
		http.Error(w, `{"error": "wrong `+key+`"}`, http.StatusUnauthorized)
	case !strings.Contains(string(body), `"enable_thinking":false`):
		http.Error(w, `{"error": {"message": "parameter.enable_thinking must be set to false for non-streaming calls"}}`, http.StatusBadRequest)
	case strings.Contains(string(body), `"model":"slow"`):
		<-r.Context().Done()
	case !strings.Contains(string(body), "kit:tea"):
		_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "None fits."}, "finish_reason": "stop"}]}`)
	default:
		_, _ = io.WriteString(w, `{"choices": [{"message": {"tool_calls": [{"function": {"name": "skill", "arguments": "{\"id\": \"kit:tea\"}"}}]}}]}`)
	}
}

// editor is Neovim, and the folder that has skillsp.
type editor struct{ nvim, bin string }

// play runs a script of testdata in the project that an archive contains.
func (e editor) play(t *testing.T, files, script string, env ...string) (*txtar.Archive, fixture.Project) {
	t.Parallel() // a script mostly waits
	archive, err := txtar.ParseFile(filepath.Join("testdata", files))
	must(t, err)
	project := fixture.NewProject(t, archive)
	// Where plugin managers put a plugin.
	plugin := filepath.Join(project.Home, ".local/share/nvim/site/pack/test/start/skillsp")
	must(t, os.CopyFS(plugin, os.DirFS(".")))

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, e.nvim, "--headless", "-n",
		"-c", "lua dofile(vim.env.PLUGIN .. '/testdata/"+script+"')", "-c", "cquit")
	cmd.Dir = project.Dir
	cmd.Env = append([]string{"HOME=" + project.Home, "PATH=" + e.bin, "PLUGIN=" + plugin, "LANG=C.UTF-8"}, env...)
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "passed") {
		t.Fatalf("%v\n%s", err, out)
	}
	return archive, project
}

func (e editor) session(t *testing.T, env ...string) {
	archive, project := e.play(t, "project.txtar", "session.lua", env...)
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
