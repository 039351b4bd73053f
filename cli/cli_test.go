package cli_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"skillsp/cli"
	"skillsp/dev/fixture"
)

var update = flag.Bool("update", false, "rewrite the wanted output of the txtar cases")

// TestCases runs each section titled "$ [cd DIR] [NAME=VALUE...] ARGS... [< FILE]" and
// compares its output. "$ cat FILE" shows a file or the names in an archive, and
// "$ append FILE TEXT" adds a line. With TERM the output goes to a terminal, and GOOS names the host's system.
// "$ write FILE" stores its section, "$ commit" commits all files, and "$ git ARGS..." runs git.
func TestCases(t *testing.T) {
	fixture.EachCase(t, "..", func(t *testing.T, path string, archive *txtar.Archive) {
		project := fixture.NewProject(t, archive)
		commands := 0
		for i, file := range archive.Files {
			line, ok := strings.CutPrefix(file.Name, "$ ")
			if !ok {
				continue
			}
			if title, ok := strings.CutPrefix(line, "write "); ok {
				project.Write(t, txtar.File{Name: title, Data: file.Data})
				continue
			}
			commands++
			got := run(t, project, words(line))
			if strings.Contains(got, "skillsp has a bug") { // or -update would record a crash as expected
				t.Fatalf("$ %s crashed:\n%s", line, got)
			}
			archive.Files[i].Data = []byte(got)
			if got != string(file.Data) && !*update {
				t.Errorf("$ %s\n%s", line, udiff.Unified("want", "got", string(file.Data), got))
			}
		}
		if commands == 0 {
			t.Error("the case runs no command")
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	})
}

var word = regexp.MustCompile(`'[^']*'|\S+`)

func words(line string) []string {
	all := word.FindAllString(line, -1)
	for i := range all {
		all[i] = strings.Trim(all[i], "'")
	}
	return all
}

var belowRoot = regexp.MustCompile(`\$ROOT\S+`)

var cost = regexp.MustCompile(`(?m)(?:(yes, for |"tokens": |"used": |\] ~?)|^( ) +~?)[\d,]+`)

var costs = regexp.MustCompile(`(?m)((?:"before"|"after"): |^[ |] ?(?:Codex|Agent Skills|OpenCode) )[ |]*\d[\d |→+-]*`)

func run(t *testing.T, project fixture.Project, args []string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	process := cli.Process{Dir: project.Dir, Host: project.Host, Version: "v0.0.0", Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr}
	process.Host.Env = map[string]string{}
	if args[0] == "cd" {
		process.Dir, args = project.Path(args[1]), args[2:]
	}
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "$ROOT", project.Host.Root)
	}
	for ; strings.Contains(args[0], "="); args = args[1:] {
		name, value, _ := strings.Cut(args[0], "=")
		process.Host.Env[name] = value
	}
	process.Terminal, process.Host.OS = process.Host.Env["TERM"] != "", cmp.Or(process.Host.Env["GOOS"], process.Host.OS)
	if last := len(args) - 1; last > 0 && args[last-1] == "<" {
		data, err := os.ReadFile(project.Path(args[last]))
		if err != nil {
			t.Fatal(err)
		}
		process.Stdin, args = bytes.NewReader(data), args[:last-1]
	}
	if args[0] == "cat" {
		data, err := os.ReadFile(project.Path(strings.Join(args[1:], " ")))
		if err != nil {
			t.Fatal(err)
		}
		if reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
			data = nil
			for _, entry := range reader.File {
				data = append(data, entry.Name+"\n"...)
			}
		}
		stdout.Write(data)
	} else if args[0] == "commit" {
		project.Commit(t)
	} else if args[0] == "git" {
		project.Git(t, args[1:]...)
	} else if args[0] == "append" {
		data, _ := os.ReadFile(project.Path(args[1]))
		project.Write(t, txtar.File{Name: args[1], Data: append(data, args[2]+"\n"...)})
	} else if status := cli.Run(args, process); status != 0 {
		fmt.Fprintf(&stderr, "exit %d\n", status)
	}
	if stdout.Len() > 0 && !strings.HasSuffix(stdout.String(), "\n") {
		stdout.WriteString("<no line end>\n")
	}
	output := strings.NewReplacer(project.Host.Root, "$ROOT", filepath.ToSlash(project.Host.Root), "$ROOT").Replace(stdout.String() + stderr.String())
	output = belowRoot.ReplaceAllStringFunc(output, filepath.ToSlash)
	if args[0] == "list" && strings.Contains(output, "$ROOT") {
		output = regexp.MustCompile(`   +`).ReplaceAllString(output, "  ") // the root's length varies
	}
	if regexp.MustCompile(`(<location>\s*|r\d+. = .|file: )\$ROOT`).MatchString(output) {
		output = cost.ReplaceAllString(output, "${1}${2}N") // The listing contains the root's path, whose tokens vary.
	}
	if args[0] == "diff" && regexp.MustCompile(`Codex|"codex"|Agent Skills|"spec"`).MatchString(output) {
		output = costs.ReplaceAllString(output, "${1}N") // likewise
	}
	return strings.NewReplacer("\r", "<CR>", "\uFEFF", "<BOM>").Replace(output)
}
