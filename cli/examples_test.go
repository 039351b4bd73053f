package cli_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// In these pages, a text block is what the last command prints.
func TestExamplesShowTheRealOutput(t *testing.T) {
	for _, page := range []string{"README.md", "docs/matching.md", "docs/review.md"} {
		t.Run(page, func(t *testing.T) {
			content, err := os.ReadFile("../" + page)
			if err != nil {
				t.Fatal(err)
			}
			tryExamples(t, string(content))
		})
	}
}

func tryExamples(t *testing.T, page string) {
	project := fixture.NewProject(t, &txtar.Archive{})
	if err := os.CopyFS(project.Path("examples"), os.DirFS("../examples")); err != nil {
		t.Fatal(err)
	}
	var command []string
	var edited bool
	blocks := fencedBlock.FindAllStringSubmatch(page, -1)
	for _, block := range blocks {
		switch kind, content := block[1], block[2]; kind {
		case "sh":
			command, edited = words(program.ReplaceAllString(strings.TrimSpace(content), "")), false
		case "diff":
			applyDiff(t, project, content)
			edited = true
		case "text":
			// After an edit, only the lines that matter are shown again.
			if got := run(t, project, slices.Clone(command)); got != content && (!edited || !strings.Contains(got, content)) {
				t.Errorf("the output is stale; %s prints:\n%s", command, got)
			}
		}
	}
	if len(blocks) == 0 {
		t.Fatal("the page has no command to try")
	}
}

var (
	fencedBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")
	program     = regexp.MustCompile(`^(go run \.|skillsp) `)
)

// applyDiff takes three lines: a file's name, a line of it, and what replaces that.
func applyDiff(t *testing.T, project fixture.Project, diff string) {
	t.Helper()
	lines := strings.Split(diff, "\n")
	name, old, replacement := strings.TrimPrefix(lines[0], "--- "), lines[1][1:], lines[2][1:]
	data, err := os.ReadFile(project.Path(name))
	if !strings.Contains(string(data), old) {
		t.Fatalf("%s does not hold %q (%v)", name, old, err)
	}
	project.Write(t, txtar.File{Name: name, Data: []byte(strings.Replace(string(data), old, replacement, 1))})
}
