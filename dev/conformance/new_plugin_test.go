package conformance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// pluginInstall is how a program installs the plugin in a folder, which is its own marketplace.
type pluginInstall struct {
	program
	id      string // of the skill "fresh" in the plugin "fresh"
	install func(s *sandbox, dir string)
}

// conformNewPlugin has a program install what "new --plugin" writes for it alone, and for all runtimes at once.
func conformNewPlugin(t *testing.T, p pluginInstall) {
	prog := p.program
	prog.observe = func(s *sandbox) ([]skill, string) {
		if _, err := os.Stat(filepath.Join(s.Dir, "fresh")); err != nil {
			return nil, "" // the empty project
		}
		p.install(s, "./fresh")
		return p.observe(s)
	}
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, prog, job)
		return
	}
	const description = `Sorts mail: żółć 邮件 #1. Use when asked to tidy.`
	for _, runtimes := range []string{prog.runtime, "all"} {
		t.Run(runtimes, func(t *testing.T) {
			project := newProject("new-plugin", "project")
			root := project.create(t, prog)
			dir := filepath.Join(root, project.repo)
			skillsp(t, dir, "new", "fresh", "--plugin", "--runtime", runtimes, "--description", description)
			skillsp(t, dir, "check", "--strict", "fresh")
			skillsp(t, dir, "check", "--strict", "--runtime", prog.runtime, "fresh")
			if *live {
				install(t, prog, prog.version).expectListed(t, project, root, p.id, description)
			}
		})
	}
}

func TestNewPluginInClaudeCode(t *testing.T) {
	conformNewPlugin(t, pluginInstall{
		program: program{
			runtime: "claude-code", pkg: "@anthropic-ai/claude-code", version: "2.1.358",
			entry: regexp.MustCompile(`(?m)^- (fresh:fresh)\b.*`), observe: observeClaudeCode,
		},
		id: "fresh:fresh",
		install: func(s *sandbox, dir string) {
			binary := filepath.Join(s.Modules, "@anthropic-ai/claude-code-linux-"+strings.Replace(runtime.GOARCH, "amd", "x", 1), "claude")
			s.Env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
			s.run(binary, "plugin", "validate", dir)
			s.run(binary, "plugin", "marketplace", "add", dir)
			s.run(binary, "plugin", "install", "fresh@fresh")
		},
	})
}

// codexOffline are the flags with which Codex loads plugins, and asks no server.
func codexOffline(args ...string) []string {
	return append(strings.Fields("-c analytics.enabled=false -c check_for_update_on_startup=false -c features.apps=false"), args...)
}

func installInCodex(s *sandbox, dir string) {
	s.run(codexBinary(s), codexOffline("plugin", "marketplace", "add", dir)...)
	s.run(codexBinary(s), codexOffline("plugin", "add", "fresh@fresh")...)
}

func TestNewPluginInCodex(t *testing.T) {
	observe := func(s *sandbox) (skills []skill, listing string) {
		for _, found := range askCodex(s, codexBinary(s), codexOffline()) {
			skills = append(skills, skill{ID: found.Name, Description: found.Description})
		}
		return skills, s.run(codexBinary(s), codexOffline("debug", "prompt-input", "hi")...)
	}
	conformNewPlugin(t, pluginInstall{
		program: program{runtime: "codex", pkg: "@openai/codex", version: codexVersion, entry: regexp.MustCompile(`- (fresh:fresh): `), observe: observe},
		id:      "fresh:fresh", install: installInCodex,
	})
}

func installInCopilot(s *sandbox, dir string) {
	s.run(copilotBinary(s), "plugin", "marketplace", "add", filepath.Join(s.Dir, dir))
	s.run(copilotBinary(s), "plugin", "install", "fresh@fresh")
}

func TestNewPluginInCopilot(t *testing.T) {
	conformNewPlugin(t, pluginInstall{
		program: program{
			runtime: "copilot", pkg: "@github/copilot", version: copilotVersion, entry: regexp.MustCompile(`<name>(fresh)</name>`), observe: observeCopilot,
		},
		id: "fresh", install: installInCopilot,
	})
}

func installInGemini(s *sandbox, dir string) {
	askGemini(s) // it sets the program up for a run without a network
	script := filepath.Join(s.Modules, geminiScript)
	s.run("node", script, "extensions", "validate", dir)
	s.run("node", script, "extensions", "install", dir, "--consent")
}

func TestNewPluginInGemini(t *testing.T) {
	conformNewPlugin(t, pluginInstall{
		program: program{
			runtime: "gemini-cli", pkg: "@google/gemini-cli", version: geminiVersion, entry: regexp.MustCompile(`<name>(fresh)</name>`), observe: observeGemini,
		},
		id: "fresh", install: installInGemini,
	})
}

// TestNewPluginInOpenClaw names the plugin in the settings, since an install from a folder asks the user.
func TestNewPluginInOpenClaw(t *testing.T) {
	conformNewPlugin(t, pluginInstall{
		program: program{
			runtime: "openclaw", pkg: "openclaw", version: "2026.9.6", node: "24.16.0", entry: regexp.MustCompile(`<name>(fresh)</name>`), observe: observeOpenClaw,
		},
		id: "fresh",
		install: func(s *sandbox, dir string) {
			state := filepath.Join(s.Env["HOME"], ".openclaw")
			check(s.t, os.MkdirAll(state, 0o750))
			writeJSON(s.t, filepath.Join(state, "openclaw.json"),
				json.RawMessage(`{"plugins": {"load": {"paths": [`+toJSON(filepath.Join(s.Dir, dir))+`]}, "entries": {"fresh": {"enabled": true}}}}`))
		},
	})
}
