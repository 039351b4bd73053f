package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

func skill(name, body string) txtar.File {
	content := fmt.Sprintf("---\nname: %s\ndescription: Sorts the %[1]s. Use when asked to sort the %[1]s.\n---\n%s\n", name, body)
	return txtar.File{Name: "my skills/.opencode/skills/" + name + "/SKILL.md", Data: []byte(content)}
}

// pullRequest makes a repository in which a branch adds the skill "mail", while main adds "notes".
// The branch "merge" joins them, as GitHub does. Each skill has a dead link.
func pullRequest(t *testing.T) fixture.Project {
	const deadLink = "Read [the rules](references/rules.md)."
	p := fixture.NewProject(t, &txtar.Archive{Files: []txtar.File{skill("old", deadLink)}})
	p.Commit(t)
	p.Git(t, "switch", "--create", "topic")
	p.Write(t, skill("mail", deadLink))
	p.Commit(t)
	p.Git(t, "switch", "main")
	p.Write(t, skill("notes", deadLink))
	p.Commit(t)
	p.Git(t, "switch", "--create", "merge")
	p.Git(t, "merge", "--message=Merge", "topic")
	return p
}

// TestAction runs the example workflow in act, without containers. The checkout
// is a copy of a clone, and Go is there already, so an action that does nothing stands in for setup-go.
func TestAction(t *testing.T) {
	m := newMachine(t, "act", "bash", "git", "go", "sed", "tar", "node")
	caches, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE", "GOMODCACHE").Output()
	check(t, err)
	goCache, modules, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	m.env = append(m.env, "GOCACHE="+goCache, "GOMODCACHE="+modules, "GOPROXY=off", "ACT_DISABLE_VERSION_CHECK=1", "DOCKER_HOST=unix://"+m.Path("~/no-docker"))
	m.Write(t, txtar.File{Name: "~/empty/action.yml", Data: []byte("runs: {using: composite, steps: [{run: go version, shell: bash}]}\n")})
	check(t, os.Mkdir(m.Path("~/action"), 0o755))
	m.run(t, 0, "../..", `git ls-files -z --cached --others --exclude-standard | tar --null -T - -c | tar -x -C ~/action`)
	example, err := os.ReadFile("../../examples/github-workflow.yaml")
	check(t, err)
	installed := "program: " + fixture.Build(t) + "/skillsp"
	origin := pullRequest(t)
	const pull = `{"pull_request": {"base": {"ref": "main"}}}`

	for _, c := range []struct {
		name, event, payload, clone, inputs string
		status                              int
		annotated, says                     string
	}{
		{"a pull request", "pull_request", pull, "--depth=1 --branch=merge", "", 0, "mail", "Summary"},
		{"strict, in a folder", "pull_request", pull, "--depth=1 --branch=merge", "strict: true, working-directory: my skills, runtime: 'opencode, sid-code'", 1, "mail", "sid-code"},
		{"the branch itself", "pull_request_target", pull, "--branch=topic", "base: ''", 0, "mail", "Summary"},
		{"the branch without history", "pull_request_target", pull, "--depth=1 --branch=topic", "base: ''", 1, "", "fetch-depth: 0"},
		{"a push", "push", `{"before": "` + strings.TrimSpace(origin.Git(t, "rev-parse", "main^")) + `"}`, "--depth=1 --branch=main", "base: ''", 0, "notes", "Summary"},
		{"the first push", "push", `{"before": "0000000000000000000000000000000000000000"}`, "--depth=1 --branch=main", "base: ''", 0, "notes old", "Job succeeded"},
		{"a force push", "push", `{"before": "` + strings.Repeat("12", 20) + `"}`, "--depth=1 --branch=main", "strict: ''", 0, "notes old", "force push"},
		{"a named base", "push", "{}", "--depth=1 --branch=merge", "base: origin/topic", 0, "notes", "Summary"},
		{"a wrong base", "push", "{}", "--depth=1 --branch=main", "base: '$(exit 0)'", 1, "", "cannot be fetched"},
		{"no base", "pull_request", pull, "--depth=1 --branch=merge", "base: none", 0, "mail notes old", "Job succeeded"},
	} {
		t.Run(c.name, func(t *testing.T) {
			workflow := strings.Replace(string(example), "on: pull_request", "on: "+c.event, 1)
			if c.inputs != "" {
				workflow += "        with: {" + c.inputs + ", " + installed + "}\n"
			}
			m.Write(t, txtar.File{Name: "~/workflow.yaml", Data: []byte(workflow)})
			m.Write(t, txtar.File{Name: "~/event.json", Data: []byte(c.payload)})
			clone := t.TempDir()
			m.run(t, 0, clone, fmt.Sprintf("git clone %s 'file://%s' .", c.clone, origin.Dir))
			out := m.run(t, c.status, clone, "act "+c.event+" --workflows ~/workflow.yaml --eventpath ~/event.json"+
				" --platform ubuntu-latest=-self-hosted --no-cache-server --container-daemon-socket -"+
				` --local-repository "OWNER/skillsp@COMMIT=$HOME/action" --local-repository "actions/setup-go@v6=$HOME/empty"`)
			contains(t, out, c.says)
			for _, name := range []string{"mail", "notes", "old"} {
				annotation := "::warning file=" + skill(name, "").Name + ",line=5"
				if got, want := strings.Contains(out, annotation), strings.Contains(c.annotated, name); got != want {
					t.Errorf("%s is annotated: %t, want %t\n%s", name, got, want, out)
				}
			}
		})
	}
}
