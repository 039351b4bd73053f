package server

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/internal/text"
)

var sessions = flag.Int("sessions", 6, "the number of random sessions")

var (
	sessionFolders = []string{
		".claude/skills/a", ".claude/skills/b", ".opencode/skills/a", ".agents/skills/c", "skills/d", "kit/skills/a", "kit/more/b",
	}
	sessionFiles  = []string{"SKILL.md", "SKILL.md", "SKILL.md", "guide.md", "scripts/run.py", "config/schema.yaml", "evals/a.json"}
	sessionTyping = []string{
		"", "a", "\n", ": ", " #", "---\n", "```\n", "[x](guide.md#top2)", "name: b\n", "😀", "邮件", "disable-model-invocation: true\n",
	}
	sessionNames = []string{"a", "b", "c", "d", "Mail Sorter", "Mail Sorter", "Other Title"}
	sessionWords = []string{`"kit"`, `"pot"`, `"My Kit"`, `"./kit"`, `"./more"`, `"./skills/a"`, `"skills"`, `"agents"`, `"PreToolUse"`}
	jsonWord     = regexp.MustCompile(`"[\w ./]+"`)
	nameLine     = regexp.MustCompile(`name: .*`)
	sessionTexts = map[string]string{
		"SKILL.md": "---\nname: a\ndescription: Sorts mail. Use when asked to.\n---\n" +
			"See [it](guide.md#tone) and run `scripts/run.py`, then the `b` skill.\n",
		"guide.md":      "# Tone\n[back](SKILL.md) [on](scripts/run.py)\n",
		"a.json":        `[{"query": "sort my mail", "should_trigger": true}, {"query": "kit"}]`,
		"schema.yaml":   "n:\n  type: numbr\n",
		"opencode.json": `{"skills": ["./skills"], "permission": {"skill": {"b": "deny"}}}`,
		"settings.json": `{"skillOverrides": {"a": "name-only"}, "skillListingBudgetFraction": 0.001}`,
		"openclaw.json": `{skills: {entries: {"d": {enabled: false}}, load: {extraDirs: ["./kit"]}}}`,
		".skillsp.yaml": "rules:\n  link-dead: error\n",
	}
)

const openClawSettings = "~/.openclaw/openclaw.json"

// sessionParts are the files around the skills. The files of kit depend on each other.
var sessionParts = map[string]string{
	".claude-plugin/marketplace.json": `{"name": "shop", "owner": {"name": "Shop"}, "plugins": [{"name": "kit", "source": "./kit", "skills": ["./more/b"]}]}`,
	"kit/.claude-plugin/plugin.json":  `{"name": "kit", "skills": ["./more"], "hooks": "./more.json"}`,
	"kit/.codex-plugin/plugin.json":   `{"name": "kit", "skills": "./more"}`,
	"kit/hooks/hooks.json": `{"hooks": {"Stop": [{"hooks": [` +
		`{"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/skills/a/scripts/run.py\""}]}]}}`,
	"kit/more.json": `{"hooks": {"PreToolUse": [{"matcher": "bash", "hooks": [` +
		`{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/run.sh\""}]}]}}`,
	"kit/run.sh":                       "#!/bin/sh\r\n",
	"kit/agents/a.md":                  "---\nname: a\ndescription: Helps.\nskills: [a, kit:b, kit:c]\n---\n",
	"kit/agents/b.md":                  "---\nname: a\ndescription: Helps too.\ntools: read\n---\n",
	"kit/commands/a.md":                "---\nname: c\ndescription: Starts.\n---\n!`${CLAUDE_PLUGIN_ROOT}/run.sh`\n",
	".claude/agents/a.md":              "---\nname: a\ndescription: Helps.\nskills: a, b, c\n---\n",
	".claude/agents/b.md":              "---\nname: b\ndescription: Helps too.\n---\n",
	"kit/gemini-extension.json":        `{"name": "kit", "version": "1.0.0"}`,
	"kit/skills/a/evals/a.json":        `{"evals": [{"prompt": "kit"}, {"prompt": ""}]}`,
	".agents/plugins/marketplace.json": `{"name": "shop", "plugins": [{"name": "kit", "source": {"source": "local", "path": "./kit"}}]}`,
	".claude/commands/b.md":            "---\ndescription: Starts.\n---\n",
}

func sessionText(name string) string {
	return cmp.Or(sessionParts[name], sessionTexts[path.Base(name)])
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// TestRandomSessionsEndAsAFreshCheckDoes plays edits, saves, new names, file operations that the
// server has to notice by itself, and cancelled requests.
func TestRandomSessionsEndAsAFreshCheckDoes(t *testing.T) {
	for seed := range *sessions {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r, e := rand.New(rand.NewPCG(uint64(seed), 0)), newEditor(t, &txtar.Archive{}, "utf-16", func(s *server) {
				s.polls = s.polls || seed%3 == 2
				if seed%2 == 1 {
					s.slowCheck = 0 // local findings come first
				}
			})
			for _, folder := range sessionFolders {
				e.MarkWrite(folder+"/SKILL.md", sessionTexts["SKILL.md"])
			}
			for name, src := range sessionParts {
				e.MarkWrite(name, src)
			}
			if seed%4 < 2 {
				e.MarkWrite(".claude/settings.json", sessionTexts["settings.json"])
				e.MarkWrite(".claude/skills/long/SKILL.md", "---\nname: long\ndescription: "+strings.Repeat("Fills the listing. ", 50)+"\n---\n")
			}
			if seed%3 == 1 {
				e.MarkWrite(".openclaw/keep", "")
				e.MarkWrite(openClawSettings, sessionTexts["openclaw.json"])
			}
			e.MarkInitialize("{}")
			for range 3 {
				for range 80 {
					e.act(r)
				}
				// As the editor has them, the files are what check would see.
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
		name = pick(r, []string{"opencode.json", ".claude/settings.json", ".skillsp.yaml", openClawSettings})
	} else if r.IntN(5) < 2 {
		name = pick(r, slices.Sorted(maps.Keys(sessionParts)))
	}
	e.MarkIn(name)
	b, src := e.buffers[e.file], e.content(e.file)
	action := r.IntN(16)
	switch {
	case action == 0:
		e.MarkWrite(name, sessionText(name))
	case action == 1:
		e.MarkRemove(pick(r, []string{name, name, pick(r, sessionFolders)}))
	case action == 2:
		// It fails if the one is missing or the other is there.
		_ = os.Rename(diskPath(e.uri(pick(r, sessionFolders))), diskPath(e.uri(pick(r, sessionFolders))))
	case action == 3 && b != nil:
		e.MarkClose()
	case action >= 14 && nameLine.MatchString(src):
		at := nameLine.FindStringIndex(src)
		e.replace(e.file, at[0], at[1], "name: "+pick(r, sessionNames))
	case action >= 14 && jsonWord.MatchString(src):
		at := pick(r, jsonWord.FindAllStringIndex(src, -1))
		e.replace(e.file, at[0], at[1], pick(r, sessionWords))
	case action == 13 && strings.Contains(src, "description: "):
		at := strings.Index(src, "description: ") + len("description: ")
		e.replace(e.file, at, at, strings.Repeat("Goes over the budget. ", 1+r.IntN(30)))
	case (action == 4 || action == 12) && b != nil:
		e.MarkSave()
	case action < 6 && b == nil:
		e.MarkOpen(name, cmp.Or(src, sessionText(name)))
	case action < 8:
		e.abandon(pick(r, []string{"textDocument/hover", "textDocument/references", "textDocument/codeLens", "textDocument/completion", "skillsp/skills"}),
			object{"textDocument": object{"uri": e.file}, "position": position{r.IntN(5), r.IntN(9)}})
	case src != "":
		start := len(text.Bytes.Cut(src, r.IntN(len(src)+1)))
		end := start + len(text.Bytes.Cut(src[start:], r.IntN(4)))
		e.replace(e.file, outsideCRLF(src, start), outsideCRLF(src, end), pick(r, sessionTyping))
	}
}

// outsideCRLF moves an offset from between a CR and its LF, where the protocol has no position.
func outsideCRLF(src string, offset int) int {
	if offset > 0 && strings.HasPrefix(src[offset-1:], "\r\n") {
		return offset - 1
	}
	return offset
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
	paths := roots
	if settings := e.uri(openClawSettings); e.buffers[settings] != nil {
		paths = append(paths, diskPath(settings)) // outside the workspace, only an open file is checked
	}
	for _, f := range workspace.New(workspace.Options{Host: e.project.Host, Roots: roots}).Check(paths).Findings {
		file := string(uri.File(f.Path))
		at := extent{e.position(e.content(file), f.Span.Start), e.position(e.content(file), f.Span.End)}
		lines = append(lines, fmt.Sprintln(file, at, int(f.Severity), f.Rule, text.Printable(f.Message.String())))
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
		e.must(json.Unmarshal(raw, &p))
		if seen[p.URI] {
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
