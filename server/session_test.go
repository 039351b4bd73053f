package server

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
	"golang.org/x/tools/txtar"

	"skillsp/internal/text"
	"skillsp/internal/workspace"
)

var sessions = flag.Int("sessions", 6, "the number of random sessions")

var (
	sessionFolders = []string{".claude/skills/a", ".claude/skills/b", ".opencode/skills/a", ".agents/skills/c", "skills/d"}
	sessionFiles   = []string{"SKILL.md", "SKILL.md", "SKILL.md", "guide.md", "scripts/run.py", "config/schema.yaml"}
	sessionTyping  = []string{"", "a", "\n", ": ", " #", "---\n", "```\n", "[x](guide.md#top2)", "name: b\n", "😀", "邮件", "disable-model-invocation: true\n"}
	sessionTexts   = map[string]string{
		"SKILL.md":      "---\nname: a\ndescription: Sorts mail. Use when asked to.\n---\nSee [it](guide.md#tone) and run `scripts/run.py`.\n",
		"guide.md":      "# Tone\n[back](SKILL.md) [on](scripts/run.py)\n",
		"schema.yaml":   "n:\n  type: numbr\n",
		"opencode.json": `{"skills": ["./skills"], "permission": {"skill": {"b": "deny"}}}`,
		"settings.json": `{"skillOverrides": {"a": "name-only"}, "skillListingBudgetFraction": 0.001}`,
		".skillsp.yaml": "rules:\n  link-dead: error\n",
	}
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// TestRandomSessionsEndAsAFreshCheckDoes plays edits, file operations that the
// server has to notice by itself, and cancelled requests.
func TestRandomSessionsEndAsAFreshCheckDoes(t *testing.T) {
	for seed := range *sessions {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, e := rand.New(rand.NewPCG(uint64(seed), 0)), newEditor(t, &txtar.Archive{}, "utf-16")
			for _, folder := range sessionFolders {
				e.MarkWrite(folder+"/SKILL.md", sessionTexts["SKILL.md"])
			}
			e.MarkInitialize("{}")
			for range 3 {
				for range 50 {
					e.act(r)
				}
				// As the editor holds them, the files are what check would see.
				for file, b := range e.buffers {
					e.write(file, b.text)
				}
				e.eventually(e.checked(), e.showing)
			}
			e.quit()
		})
	}
}

func (e *editor) act(r *rand.Rand) {
	name := pick(r, sessionFolders) + "/" + pick(r, sessionFiles)
	if r.IntN(6) == 0 {
		name = pick(r, []string{"opencode.json", ".claude/settings.json", ".skillsp.yaml"})
	}
	e.MarkIn(name)
	b, src := e.buffers[e.file], e.content(e.file)
	switch action := r.IntN(12); {
	case action == 0:
		e.MarkWrite(name, sessionTexts[path.Base(name)])
	case action == 1:
		e.MarkRemove(pick(r, []string{name, name, pick(r, sessionFolders)}))
	case action == 2:
		// It fails if the one is missing or the other is there.
		_ = os.Rename(diskPath(e.uri(pick(r, sessionFolders))), diskPath(e.uri(pick(r, sessionFolders))))
	case action == 3 && b != nil:
		e.MarkClose()
	case action == 4 && b != nil:
		e.write(e.file, b.text)
		e.notify("textDocument/didSave", object{"textDocument": object{"uri": e.file}})
	case action < 6 && b == nil:
		e.MarkOpen(name, cmp.Or(src, sessionTexts[path.Base(name)]))
	case action < 8:
		e.abandon(pick(r, []string{"textDocument/hover", "textDocument/references", "textDocument/codeLens", "textDocument/completion", "skillsp/skills"}),
			object{"textDocument": object{"uri": e.file}, "position": position{r.IntN(5), r.IntN(9)}})
	case src != "":
		start := len(text.Bytes.Cut(src, r.IntN(len(src)+1)))
		e.replace(e.file, start, start+len(text.Bytes.Cut(src[start:], r.IntN(4))), pick(r, sessionTyping))
	}
}

// abandon sends a request, and cancels it at once.
func (e *editor) abandon(method string, params object) {
	ctx, cancel := context.WithCancel(e.t.Context())
	go cancel()
	id, _ := e.conn.Call(ctx, method, params, new(json.RawMessage))
	if id != (jsonrpc2.ID{}) {
		e.notify("$/cancelRequest", object{"id": id})
	}
}

func (e *editor) checked() string {
	var lines []string
	roots := []string{e.project.Dir}
	for _, f := range workspace.New(workspace.Options{Host: e.project.Host, Roots: roots}).Check(roots).Findings {
		file := string(uri.File(f.Path))
		at := extent{e.position(e.content(file), f.Span.Start), e.position(e.content(file), f.Span.End)}
		lines = append(lines, fmt.Sprintln(file, at, int(f.Severity), f.Rule, text.Printable(f.Message)))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// showing returns the last diagnostics of every file.
func (e *editor) showing() string {
	var lines []string
	seen := map[string]bool{}
	for _, raw := range slices.Backward(e.heard("textDocument/publishDiagnostics")) {
		var p published
		if e.must(json.Unmarshal(raw, &p)); seen[p.URI] {
			continue
		}
		seen[p.URI] = true
		for _, d := range p.Diagnostics {
			lines = append(lines, fmt.Sprintln(p.URI, d.Range, d.Severity, d.Code, d.Message))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}
