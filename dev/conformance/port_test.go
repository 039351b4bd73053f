package conformance

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skillsp/analysis/ports"
	"skillsp/analysis/workspace"
	"skillsp/resolve"
)

// portedSubagents has the frontmatter of each subagent, in which @ stands for its name and a description that shows it.
var portedSubagents = map[string]string{
	"plain": "@", "colored": "@color: red\n", "modelled": "@model: sonnet\n", "limited": "@maxTurns: 3\n", "_draft": "@",
	"string": "@tools: Read, Grep\n", "list": "@tools: [Read, Grep]\n", "native": "@tools: [read_file]\n", "group/nested": "@", "Upper": "@",
	"colon": "@model: a: b\n", "example": "@<example>\nuser: hi\n</example>\n",
	"nameless": "description: Is ported-nameless.\n", "silent": "name: ported-silent\n",
}

var portedSubagent = regexp.MustCompile(`ported-(\w+)`)

// conformPortedSubagents expects a program to tell its model of exactly those subagents that are not said to be lost.
func conformPortedSubagents(t *testing.T, prog program, add func(*sandbox, string), run func(*sandbox) *model) {
	prog.entry = portedSubagent
	prog.observe = func(s *sandbox) ([]skill, string) {
		if _, err := os.Stat(filepath.Join(s.Dir, "fresh")); err != nil {
			return nil, "" // the empty project
		}
		add(s, "./fresh")
		return nil, strings.Join(run(s).texts, "\n")
	}
	if job := os.Getenv(jobVariable); job != "" {
		observeInside(t, prog, job)
		return
	}
	if !*live {
		t.Skip("it needs the real program; pass -live")
	}
	p := newProject("ported", "project")
	root := p.create(t, prog)
	dir := filepath.Join(root, p.repo, "fresh")
	skillsp(t, filepath.Dir(dir), "new", "fresh", "--plugin", "--runtime", "claude-code,"+prog.runtime, "--description", "Sorts mail. Use when asked to tidy.")
	for _, name := range slices.Sorted(maps.Keys(portedSubagents)) {
		path, stem := filepath.Join(dir, "agents", name+".md"), filepath.Base(name)
		head := strings.Replace(portedSubagents[name], "@", "name: "+stem+"\ndescription: Is ported-"+stem+".\n", 1)
		check(t, os.MkdirAll(filepath.Dir(path), 0o750))
		check(t, os.WriteFile(path, []byte("---\n"+head+"---\nDo it.\n"), 0o600))
	}
	seen := map[string]bool{}
	for _, s := range install(t, prog, prog.version).answer(t, p, root).Skills {
		seen[s.ID] = true
	}
	runtimes, err := resolve.Named([]string{prog.runtime})
	check(t, err)
	report, _ := ports.Of(workspace.New(workspace.Options{Host: resolve.Host{NoHome: true}, Launch: dir}).Site(dir), dir, runtimes)
	subagents := slices.DeleteFunc(report.Columns[0].Parts, func(part resolve.PortedPart) bool { return part.Kind != resolve.Subagent })
	if len(subagents) != len(portedSubagents) {
		t.Errorf("got %d subagents, want %d", len(subagents), len(portedSubagents))
	}
	for _, part := range subagents {
		if name := strings.TrimSuffix(filepath.Base(part.Path), ".md"); seen[name] == (part.Result == resolve.Lost) {
			t.Errorf("%s is %s (%v), but offered to the model: %t", name, part.Result, part.Reasons, seen[name])
		}
	}
}

func TestPortedSubagentsInCopilot(t *testing.T) {
	conformPortedSubagents(t, program{runtime: "copilot", pkg: "@github/copilot", version: copilotVersion}, installInCopilot, func(s *sandbox) *model {
		model := copilotModel(s)
		s.run(copilotBinary(s), "-p", "hi")
		return model
	})
}

func TestPortedSubagentsInGemini(t *testing.T) {
	conformPortedSubagents(t, program{runtime: "gemini-cli", pkg: "@google/gemini-cli", version: geminiVersion}, installInGemini, func(s *sandbox) *model {
		model := s.model(geminiContent)
		s.Env["GOOGLE_GEMINI_BASE_URL"] = model.url
		s.run("node", filepath.Join(s.Modules, geminiScript), "-m", "gemini-3-pro-preview", "-p", "hi")
		return model
	})
}
