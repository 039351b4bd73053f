package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"skillsp/cli"
	"skillsp/resolve"
)

// nameProbe is a way to name a part of the plugins in namesProject. Want says whether Claude Code finds it.
type nameProbe struct {
	form, name string
	want       bool
}

const (
	slashForm    = "Run `/%s` now."
	skillForm    = "Call `Skill(%s)` now."
	subagentForm = `Agent(subagent_type="%s")`
	installForm  = "`/plugin install %s`"
)

var nameProbes = []nameProbe{
	{slashForm, "tea-room:brew", true}, {slashForm, "tea-room:steep", true}, {slashForm, "tea-room:bar:close", true},
	{slashForm, "tea-room:sweep", true}, {slashForm, "bakery:bake", true}, {slashForm, "tea-room:old:whisk", true},
	{slashForm, "tea-room:close", false}, {slashForm, "tea-room:night", false}, {slashForm, "tea-room:waiter", false},
	{slashForm, "tea-room:bake", false}, {slashForm, "tea:brew", false}, {slashForm, "tea-room:Brew", false},
	{slashForm, "baker:bake", false}, {slashForm, "old:whisk", false}, {slashForm, "bar:close", false},

	{skillForm, "tea-room:brew", true}, {skillForm, "tea-room:steep", true}, {skillForm, "tea-room:bar:close", true},
	{skillForm, "bakery:bake", true}, {skillForm, "tea-room:sweep", true}, {skillForm, "tea-room:old:whisk", true},
	{skillForm, "tea-room:close", false}, {skillForm, "bakery:brew", false}, {skillForm, "tea:brew", false},
	{skillForm, "tea-room:Brew", false}, {skillForm, "tea-room:waiter", false}, {skillForm, "old:whisk", false},

	{subagentForm, "tea-room:waiter", true}, {subagentForm, "tea-room:yard:runner", true}, {subagentForm, "general-purpose", true},
	{subagentForm, "tea-room:Waiter", true}, {subagentForm, "tea-room:head_cook", true},
	{subagentForm, "waiter", false}, {subagentForm, "tea-room:runner", false}, {subagentForm, "tea-room:yard:errands", false},
	{subagentForm, "tea-room:brew", false}, {subagentForm, "tea:waiter", false},

	{installForm, "tea-room@street", true}, {installForm, "baker@street", true},
	{installForm, "bakery@street", false}, {installForm, "tea-room@shops", false}, {installForm, "tea-room@example/shops", false},
	{installForm, "tea-room@Street", false}, {installForm, "Tea-room@street", false},
}

func namesProject() *project {
	p := newProject("names", "project")
	part := func(path, name string) {
		p.write("---\n"+name+"description: Does its job. Use when asked.\n---\nDo the job.\n", p.repo, path)
	}
	p.write("[remote \"origin\"]\n\turl = https://example.com/example/shops.git\n", p.repo, ".git/config")
	p.write(`{"name": "street", "owner": {"name": "Example"}, "plugins": [{"name": "tea-room", "source": "./tea"}, {"name": "baker", "source": "./bakery"}]}`,
		p.repo, marketplaceFile)
	p.write(`{"name": "tea-room"}`, p.repo, "tea/.claude-plugin/plugin.json")
	p.write(`{"name": "bakery"}`, p.repo, "bakery/.claude-plugin/plugin.json")
	part("tea/skills/brew/SKILL.md", "name: steep\n")
	part("tea/skills/matcha/SKILL.md", "name: old:whisk\n")
	part("tea/commands/bar/close.md", "")
	part("tea/agents/waiter.md", "name: waiter\n")
	part("tea/agents/cook.md", "name: head-cook\n")
	part("tea/agents/yard/errands.md", "name: runner\n")
	part("bakery/skills/bake/SKILL.md", "")
	p.write("export const meta = { name: 'sweep', description: 'Sweeps.' }\nreturn 'done'\n", p.repo, "tea/workflows/night.js")
	return p
}

// TestNamesInClaudeCode checks that skillsp reports exactly the names that Claude Code does not find.
func TestNamesInClaudeCode(t *testing.T) {
	prog := program{
		runtime: "claude-code", pkg: "@anthropic-ai/claude-code", version: claudeCodeVersion,
		entry: regexp.MustCompile(`(?m)^- (\d+)$`), observe: observeNames,
	}
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, prog, job)
		return
	}
	p := namesProject()
	root := p.create(t, prog)
	if *live {
		found := install(t, prog, prog.version).answer(t, p, root).Skills
		for i, probe := range nameProbes {
			if got := slices.ContainsFunc(found, func(s skill) bool { return s.ID == strconv.Itoa(i) }); got != probe.want {
				t.Errorf("Claude Code finds "+probe.form+": %v", probe.name, got)
			}
		}
	}
	dir := filepath.Join(root, p.repo)
	for _, probe := range nameProbes {
		file, head := "tea/commands/probe.md", "---\ndescription: Names a part.\n---\n"
		if probe.form == installForm {
			file, head = "README.md", "`/plugin marketplace add example/shops`\n\n"
		}
		check(t, os.WriteFile(filepath.Join(dir, file), fmt.Appendf(nil, head+probe.form+"\n", probe.name), 0o600))
		var out bytes.Buffer
		status := cli.Run([]string{"check", "--strict", file}, cli.Process{Dir: dir, Host: resolve.Host{NoHome: true}, Stdout: &out, Stderr: &out})
		if passes := status == 0; passes != probe.want {
			t.Errorf("skillsp passes "+probe.form+": %v\n%s", probe.name, passes, &out)
		}
	}
}

// observeNames lists the numbers of the probes that work.
func observeNames(s *sandbox) (_ []skill, listing string) {
	binary, _ := claudeCodeWithModel(s)
	if !installKits(s, binary) {
		return nil, ""
	}
	s.Dir = s.t.TempDir()
	answers := toolAnswers(s, binary)
	for i, probe := range nameProbes {
		var works bool
		switch probe.form {
		case slashForm:
			_, model := claudeCodeWithModel(s)
			s.run(binary, "-p", "/"+probe.name)
			works = model.received("<command-name>/") != ""
		case installForm:
			works = s.command(binary, "plugin", "install", probe.name).Run() == nil
		default:
			works = !regexp.MustCompile(`Unknown skill|Agent type .* not found|^$`).MatchString(answers[callID(i)])
		}
		if works {
			listing += fmt.Sprintf("- %d\n", i)
		}
	}
	return nil, listing
}

func callID(probe int) string { return fmt.Sprintf("toolu_%d", probe) }

// toolAnswers has a mock call the tool of each probe, and returns the answers by the call's ID.
func toolAnswers(s *sandbox, binary string) map[string]string {
	const prompt = "Try the names."
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		events := anthropicMessages
		if bytes.Contains(body, []byte(prompt)) && !bytes.Contains(body, []byte(`"toolu_`)) {
			events = toolCalls()
		}
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, events)
	}))
	defer server.Close()
	s.Env["ANTHROPIC_BASE_URL"] = server.URL
	answers := map[string]string{}
	for line := range strings.Lines(s.run(binary, "-p", prompt, "--output-format", "stream-json", "--verbose")) {
		var event struct {
			Message struct {
				Content []struct {
					ID      string `json:"tool_use_id"`
					Content json.RawMessage
				}
			}
		}
		_ = json.Unmarshal([]byte(line), &event) // other events have other shapes
		for _, block := range event.Message.Content {
			answers[block.ID] = string(block.Content)
		}
	}
	return answers
}

// toolCalls returns the events with which a model calls the tool of each probe.
func toolCalls() string {
	events, _, _ := strings.Cut(anthropicMessages, "event: content_block_start")
	add := func(kind, rest string) {
		events += fmt.Sprintf("event: %s\ndata: {\"type\":%q%s}\n\n", kind, kind, rest)
	}
	blocks := 0
	for i, probe := range nameProbes {
		tool, input := "Skill", map[string]any{"skill": probe.name}
		if probe.form == subagentForm {
			tool, input = "Agent", map[string]any{"subagent_type": probe.name, "description": "A try", "prompt": "Say ok.", "run_in_background": false}
		} else if probe.form != skillForm {
			continue
		}
		add("content_block_start", fmt.Sprintf(`,"index":%d,"content_block":{"type":"tool_use","id":%q,"name":%q,"input":{}}`, blocks, callID(i), tool))
		add("content_block_delta", fmt.Sprintf(`,"index":%d,"delta":{"type":"input_json_delta","partial_json":%q}`, blocks, toJSON(input)))
		add("content_block_stop", fmt.Sprintf(`,"index":%d`, blocks))
		blocks++
	}
	add("message_delta", `,"delta":{"stop_reason":"tool_use"},"usage":{"output_tokens":1}`)
	add("message_stop", "")
	return events
}
