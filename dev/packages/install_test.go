package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

var dist = flag.String("dist", "", "install the packages in this folder, on Linux")

// A machine has a scratch home, a copy of the packages, and only the programs that it is given.
type machine struct {
	fixture.Project
	env []string
}

func newMachine(t *testing.T, programs ...string) machine {
	t.Helper()
	if *dist == "" {
		t.Skip("it needs the packages; run .ci/packages, and pass -dist")
	}
	m := machine{Project: fixture.NewProject(t, &txtar.Archive{})}
	prefix := m.Path("~/my tools")
	m.env = []string{"HOME=" + m.Home, "PATH=" + prefix + "/bin", "npm_config_prefix=" + prefix, "npm_config_offline=true", "PIP_NO_INDEX=1"}
	check(t, os.MkdirAll(prefix+"/bin", 0o755))
	for _, name := range programs {
		check(t, os.Symlink(fixture.Program(t, name), prefix+"/bin/"+name))
	}
	check(t, os.CopyFS(m.Path("dist"), os.DirFS(*dist)))
	return m
}

func (m machine) command(t *testing.T, dir, line string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "/bin/sh", "-c", line)
	cmd.Dir, cmd.Env = dir, m.env
	return cmd
}

// run requires a status, and returns the output.
func (m machine) run(t *testing.T, status int, dir, line string) string {
	t.Helper()
	cmd := m.command(t, dir, line)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v, want status %d\n%s", line, err, status, out)
	}
	return string(out)
}

// followReadme runs the README's command for an installer, removes the packages, and tries the README's examples.
func (m machine) followReadme(t *testing.T, installer string) {
	t.Helper()
	readme, err := os.ReadFile("../../README.md")
	check(t, err)
	command := regexp.MustCompile("`(" + installer + " install [^`]+)`").FindSubmatch(readme)
	if command == nil {
		t.Fatalf("the README has no command for %s", installer)
	}
	m.run(t, 0, m.Dir, string(command[1]))
	check(t, os.RemoveAll(m.Path("dist")))
	fixture.TryExamples(t, "../..", "README.md", func(project fixture.Project, args string) string {
		return m.run(t, 0, project.Dir, "skillsp "+args)
	})
}

func TestWheel(t *testing.T) {
	m := newMachine(t)
	m.run(t, 0, m.Home, fmt.Sprintf("%q -m venv 'my tools'", fixture.Program(t, "python3")))
	m.followReadme(t, "pip")
	m.run(t, 0, m.Dir, "pip uninstall --yes skillsp")
	m.run(t, 127, m.Dir, "skillsp version")
}

func TestNpmPackage(t *testing.T) {
	m := newMachine(t, "node", "npm")
	m.followReadme(t, "npm")

	t.Run("arguments, input and status", func(t *testing.T) {
		out := m.run(t, 1, m.Dir, "echo text | skillsp check - --strict --runtime spec --stdin-filename 'my 技能/SKILL.md'")
		contains(t, out, "my 技能/SKILL.md:1:")
	})
	t.Run("a signal ends the server", func(t *testing.T) {
		server := m.command(t, m.Dir, "exec skillsp serve")
		input, err := server.StdinPipe()
		check(t, err)
		output, err := server.StdoutPipe()
		check(t, err)
		check(t, server.Start())
		request := `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
		fmt.Fprintf(input, "Content-Length: %d\r\n\r\n%s", len(request), request)
		lines := bufio.NewScanner(output)
		lines.Scan()
		contains(t, lines.Text(), "Content-Length")
		check(t, server.Process.Signal(syscall.SIGTERM))
		for lines.Scan() { // The output ends only when the launcher and the server have both ended.
			t.Log(lines.Text())
		}
		if exit, ok := errors.AsType[*exec.ExitError](server.Wait()); !ok || exit.String() != "signal: terminated" {
			t.Errorf("the launcher ends with %v", server.ProcessState)
		}
	})
}

func TestNpmPackageInAProject(t *testing.T) {
	m := newMachine(t, "node", "npm")
	m.run(t, 0, m.Dir, "npm init --yes && npm install --save-dev ./dist/skillsp.tgz && npm ci")
	contains(t, m.run(t, 0, m.Dir, "node_modules/.bin/skillsp version"), "skillsp v")

	m.run(t, 0, m.Dir, "npm ci --omit=optional")
	contains(t, m.run(t, 2, m.Dir, "node_modules/.bin/skillsp version"), "the package skillsp-linux-")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("%q is not in:\n%s", want, text)
	}
}
