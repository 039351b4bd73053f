package conformance

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// TestNewPlugin has Claude Code validate and install what "new --plugin" writes.
func TestNewPlugin(t *testing.T) {
	prog := program{
		runtime: "claude-code", pkg: "@anthropic-ai/claude-code", version: "2.1.358",
		entry: regexp.MustCompile(`(?m)^- (fresh:fresh)\b.*`),
		observe: func(s *sandbox) ([]skill, string) {
			if _, err := os.Stat(filepath.Join(s.Dir, "fresh")); err != nil {
				return nil, "" // the empty project
			}
			binary := filepath.Join(s.Modules, "@anthropic-ai/claude-code-linux-"+strings.Replace(runtime.GOARCH, "amd", "x", 1), "claude")
			s.Env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
			s.run(binary, "plugin", "validate", "./fresh")
			s.run(binary, "plugin", "marketplace", "add", "./fresh")
			s.run(binary, "plugin", "install", "fresh@fresh")
			return observeClaudeCode(s)
		},
	}
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, prog, job)
		return
	}
	const description = `Sorts "mail": żółć 邮件 #1. Use when asked to tidy.`
	p := newProject("new-plugin", "project")
	root := p.create(t, prog)
	skillsp(t, filepath.Join(root, p.repo), "new", "fresh", "--plugin", "--description", description)
	skillsp(t, filepath.Join(root, p.repo), "check", "--strict", "fresh")
	if *live {
		install(t, prog, prog.version).expectListed(t, p, root, "fresh:fresh", description)
	}
}
