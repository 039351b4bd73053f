package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestHookKeysInClaudeCode gives each key of a hook a right and a wrong value, in each type of hook. Under
// PreToolUse, a value that the program refuses costs the whole plugin.
func TestHookKeysInClaudeCode(t *testing.T) {
	handlers := []string{
		`"type":"command","command":"true"`, `"type":"prompt","prompt":"Is it safe?"`, `"type":"agent","prompt":"Is it safe?"`,
		`"type":"http","url":"http://127.0.0.1:9/"`, `"type":"mcp_tool","server":"mail","tool":"send"`,
	}
	members := []string{
		`"onFailure":"block"`, `"onFailure":"deny"`, `"async":true`, `"async":"yes"`, `"asyncRewake":true`, `"asyncRewake":1`,
		`"continueOnBlock":true`, `"continueOnBlock":"no"`, `"model":"haiku"`, `"model":5`, `"args":["a"]`, `"args":[1]`,
		`"allowedEnvVars":["A"]`, `"allowedEnvVars":"A"`, `"allowedEnvVars":[1]`, `"headers":{"A":"b"}`, `"headers":{"A":1}`,
		`"input":{"a":1}`, `"input":"a"`, `"shell":"sh"`, `"if":5`, `"once":"yes"`, `"statusMessage":1`, `"timeout":null`, `"timeOut":"5"`,
	}
	var kits []*kit
	for _, handler := range handlers {
		for _, member := range members {
			kits = append(kits, kitWith(withHook("PreToolUse", `[{"hooks":[{`+handler+","+member+`}]}]`)...))
		}
	}
	conformMarkets(t, "claude-code-hooks", func() []market { return []market{newMarket("hooks", kits, validMarketplace)} })
}

// TestHooksThatClaudeCodeRuns checks what the findings on misplaced keys and on variables say will happen.
func TestHooksThatClaudeCodeRuns(t *testing.T) {
	prog := program{
		runtime: "claude-code", pkg: "@anthropic-ai/claude-code", version: claudeCodeVersion, entry: regexp.MustCompile(`(?m)^(\d+)$`),
		observe: func(s *sandbox) ([]skill, string) {
			if _, err := os.Stat(filepath.Join(s.Dir, "hooks")); err != nil {
				return nil, "" // the empty project
			}
			binary, _ := claudeCodeWithModel(s)
			s.run(binary, "--plugin-dir", s.Dir, "-p", "hi")
			log, err := os.ReadFile(filepath.Join(s.Env["HOME"], "ran"))
			check(s.t, err)
			return nil, string(log)
		},
	}
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, prog, job)
		return
	}
	// In an entry, @ is replaced by the keys of a hook that logs its number if the test succeeds.
	cases := []struct {
		entry, test string
		runs        bool
		rule        string
	}{
		{`{"matcher":"startup","hooks":[{@}]}`, "true", true, ""},
		{`{"matcher":"resume","hooks":[{@}]}`, "true", false, ""},
		{`{"matchers":"resume","hooks":[{@}]}`, "true", true, "key-near-miss"},
		{`{"hooks":[{"matcher":"resume",@}]}`, "true", true, "hook-shape"},
		{`{"if":"Bash(git *)","hooks":[{@}]}`, "true", true, "hook-shape"},
		{`{"hooks":[{"if":"Bash(*)",@}]}`, "true", false, "hook-matcher"},
		{`{"matcher":"/startup/","hooks":[{@}]}`, "true", false, "hook-matcher"},
		{`{"matcher":"start","hooks":[{@}]}`, "true", false, "hook-matcher"},
		{`{"hooks":[{@}]}`, `ls "$CLAUDE_PLUGIN_ROOT" "$CLAUDE_PROJECT_DIR"`, true, ""},
		{`{"hooks":[{@}]}`, `ls "$PLUGIN_ROOT"`, false, "hook-variable"},
		{`{"hooks":[{@}]}`, `ls "$CLAUDE_PLUGIN_DIR"`, false, "hook-variable"},
		{`{"hooks":[{@}]}`, `ls "$CLAUDE_PROJECT_ROOT"`, false, "hook-variable"},
	}
	var entries []string
	for i, c := range cases {
		command := fmt.Sprintf(`%s && echo %d >> "$HOME/ran"`, c.test, i)
		entries = append(entries, strings.Replace(c.entry, "@", `"type":"command","command":`+toJSON(command), 1))
	}
	p := newProject("hooks", "project")
	p.write(`{"name":"kit"}`, p.repo, ".claude-plugin/plugin.json")
	p.write(`{"hooks":{"SessionStart":[`+strings.Join(entries, ",\n")+"]}}", p.repo, "hooks/hooks.json")
	root := p.create(t, prog)

	var out struct {
		Findings []struct {
			Path, Rule string
			Line       int
		}
	}
	p.ask(t, root, "claude-code", "check", &out)
	rules := make([]string, len(cases))
	for _, f := range out.Findings {
		if f.Path == "hooks/hooks.json" {
			rules[f.Line-1] += f.Rule
		}
	}
	for i, c := range cases {
		if rules[i] != c.rule {
			t.Errorf("%s: skillsp reports %q, want %q", entries[i], rules[i], c.rule)
		}
	}
	if !*live {
		return
	}
	logged := install(t, prog, prog.version).answer(t, p, root).Skills
	for i, c := range cases {
		ran := slices.ContainsFunc(logged, func(s skill) bool { return s.ID == fmt.Sprint(i) })
		if ran != c.runs {
			t.Errorf("%s: Claude Code runs it: %t, want %t", entries[i], ran, c.runs)
		}
	}
}
