package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// scriptedModel calls the skill that a request names after "=>", or none. It hands each call to seen first.
func scriptedModel(t *testing.T, seen func(r *http.Request, body []byte)) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen(r, body)
		var asked struct{ Messages []struct{ Content string } }
		if err := json.Unmarshal(body, &asked); err != nil || r.URL.Path != "/v1/chat/completions" {
			http.NotFound(w, r)
			return
		}
		message := `{"content": "none"}`
		if _, id, ok := strings.Cut(asked.Messages[1].Content, "=> "); ok {
			message = fmt.Sprintf(`{"tool_calls": [{"function": {"name": "skill", "arguments": "{\"id\": \"%s\"}"}}]}`, id)
		}
		fmt.Fprintf(w, `{"choices": [{"message": %s}]}`, message)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// TestModelCases is TestCases with a scripted model at $URL. "$ sent" shows the last call to it.
func TestModelCases(t *testing.T) {
	fixture.Each(t, "testdata/model/*.txtar", func(t *testing.T, path string, archive *txtar.Archive) {
		var sent atomic.Value
		url := scriptedModel(t, func(r *http.Request, body []byte) {
			var indented bytes.Buffer
			_ = json.Indent(&indented, body, "", "  ")
			sent.Store(fmt.Sprintf("Authorization: %q\n%s\n", r.Header.Get("Authorization"), &indented))
		})
		project := fixture.NewProject(t, archive)
		for i, file := range archive.Files {
			line, ok := strings.CutPrefix(file.Name, "$ ")
			if !ok {
				continue
			}
			got, _ := sent.Load().(string)
			if line != "sent" {
				got = strings.ReplaceAll(run(t, project, words(strings.ReplaceAll(line, "$URL", url))), url, "$URL")
			}
			archive.Files[i].Data = []byte(got)
			if got != string(file.Data) && !*update {
				t.Errorf("$ %s\n%s", line, udiff.Unified("want", "got", string(file.Data), got))
			}
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestCtrlCKeepsWhatWasAnswered(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt")
	}
	project := fixture.NewProject(t, txtar.Parse([]byte(`-- inbox/SKILL.md --
---
name: inbox
description: Tidies an inbox.
---
-- inbox/evals/evals.json --
{"evals": [{"prompt": "one => inbox"}, {"prompt": "two => inbox"}, {"prompt": "three => inbox"}]}
`)))
	var calls atomic.Int32
	waiting := make(chan struct{})
	url := scriptedModel(t, func(r *http.Request, _ []byte) {
		if calls.Add(1) == 2 {
			close(waiting)
			<-r.Context().Done()
		}
	})
	binary := filepath.Join(fixture.Build(t), "skillsp")
	command := func(out io.Writer) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), binary, "test", "--no-home", "--jobs", "1", "--model", "m", "--endpoint", url+"/v1")
		cmd.Dir, cmd.Env, cmd.Stdout = project.Dir, []string{"HOME=" + project.Home}, out
		return cmd
	}
	var first, second bytes.Buffer
	cmd := command(&first)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		<-waiting
		_ = cmd.Process.Signal(os.Interrupt)
	}()
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || !strings.Contains(first.String(), "1 passed, 0 failed, 2 unanswered.") {
		t.Errorf("interrupted: %v\n%s", err, &first)
	}
	if err := command(&second).Run(); err != nil || !strings.Contains(second.String(), "3 answers from m, 1 cached.") {
		t.Errorf("run again: %v\n%s", err, &second)
	}
}
