package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v5"
	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// sarifSchema takes the 2.1.0 schema from go-sarif's source. That library
// validates only its own copy of a log, in which it has filled in defaults.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	dir, err := exec.CommandContext(t.Context(), fixture.Program(t, "go"), "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	return jsonschema.MustCompileString("mem:///sarif.json", strings.Split(string(source), "`")[1])
}

func TestSARIFIsValid(t *testing.T) {
	shape := sarifSchema(t)
	if shape.Validate(map[string]any{"version": "2.1.0", "runs": []any{map[string]any{}}}) == nil {
		t.Fatal("the schema takes a run without a tool")
	}
	fixture.EachCase(t, "..", func(t *testing.T, _ string, archive *txtar.Archive) {
		project := fixture.NewProject(t, archive)
		var out, errs bytes.Buffer
		Run([]string{"check", "--format", "sarif"}, Process{Dir: project.Dir, Host: project.Host, Stdout: &out, Stderr: &errs})
		var log any
		if err := json.Unmarshal(out.Bytes(), &log); err != nil {
			t.Fatal(err, errs.String())
		}
		if err := shape.Validate(log); err != nil {
			t.Errorf("%#v", err)
		}
	})
}

func TestSARIFNamesTheFileThatGitHas(t *testing.T) {
	project := fixture.NewProject(t, txtar.Parse([]byte(`-- .claude/skills/folder -> ../../store/folder --
-- .claude/skills/file/SKILL.md -> ../../../store/text.md --
-- .claude/skills/dangling/SKILL.md -> gone.md --
-- .claude/skills/outside -> ../../../home/outside --
-- store/folder/SKILL.md --
[a](gone.md)
-- store/text.md --
[a](gone.md)
-- ~/outside/SKILL.md --
[a](gone.md)
`)))
	var out bytes.Buffer
	Run([]string{"check", "--format", "sarif", ".claude"}, Process{Dir: project.Dir, Host: project.Host, Stdout: &out, Stderr: io.Discard})
	log, err := sarif.FromBytes(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, result := range log.Runs[0].Results {
		got = append(got, *result.Locations[0].PhysicalLocation.ArtifactLocation.URI)
	}
	slices.Sort(got)
	want := []string{".claude/skills/dangling/SKILL.md", ".claude/skills/outside/SKILL.md", "store/folder/SKILL.md", "store/text.md"}
	if !slices.Equal(slices.Compact(got), want) {
		t.Errorf("got %q", got)
	}
}
