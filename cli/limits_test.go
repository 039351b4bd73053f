//go:build unix

package cli_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/dev/fixture"
)

// The benchmark measures the time and memory that these take.
func TestHostileInputGetsAFindingAndSparesItsNeighbour(t *testing.T) {
	if testing.Short() {
		t.Skip("the inputs are large")
	}
	for _, hostile := range fixture.Hostile() {
		t.Run(hostile.Name, func(t *testing.T) {
			t.Parallel()
			project := fixture.NewProject(t, &txtar.Archive{})
			if err := hostile.Create(project.Dir); err != nil {
				t.Fatal(err)
			}
			var report struct{ Findings []struct{ Path, Rule string } }
			output := run(t, project, []string{"check", "--runtime", "all", "--format", "json"})
			if err := json.NewDecoder(strings.NewReader(output)).Decode(&report); err != nil {
				t.Fatal(err)
			}
			var own []string
			spared := false
			for _, f := range report.Findings {
				if !strings.Contains(f.Path, "neighbour") {
					own = append(own, f.Rule)
				}
				spared = spared || f.Path == ".claude/skills/neighbour/SKILL.md" && f.Rule == "link-dead"
			}
			slices.Sort(own)
			if !spared || hostile.Rule != "" && !slices.Contains(own, hostile.Rule) || slices.Contains(own, "check-failed") {
				t.Errorf("the neighbour is checked: %v; the rules are %v", spared, slices.Compact(own))
			}
		})
	}
}

func TestDiffNamesWhatIsWrongWithAHostileRepository(t *testing.T) {
	causes := map[string]string{
		"a revision of a billion paths": "more than 200000 paths that are not in the working tree",
		"a deep revision":               "more than 256 deep",
		"a damaged tree":                "Run git fsck for details",
		"a long ignore file":            "more than 128 KiB of patterns with wildcards",
	}
	for _, hostile := range fixture.Hostile() {
		if cause, ok := causes[hostile.Name]; ok {
			delete(causes, hostile.Name)
			project := fixture.NewProject(t, &txtar.Archive{})
			if err := hostile.Create(project.Dir); err != nil {
				t.Fatal(err)
			}
			if got := run(t, project, []string{"diff", "HEAD"}); !strings.Contains(got, cause) || !strings.HasSuffix(got, "exit 2\n") {
				t.Errorf("%s gives %q", hostile.Name, got)
			}
		}
	}
	if len(causes) > 0 {
		t.Errorf("there are no inputs for %v", causes)
	}
}
