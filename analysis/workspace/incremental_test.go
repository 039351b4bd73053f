package workspace_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
)

// generator draws skills from so few names that many have the same ID.
type generator struct {
	*rand.Rand
	names int
}

func (r generator) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r generator) name() string {
	name := fmt.Sprint(r.pick("s", "s", "s", "S"), r.IntN(r.names))
	if runtime.GOOS != "linux" {
		return strings.ToLower(name) // or two names would be one folder
	}
	return name
}

func (r generator) skill() string {
	return "---\n" + r.pick("", "name: "+r.name()+"\n", "name: "+r.name()+"\n", "name: review\n", "name: My Title\n") +
		r.pick("", "description: Mail\n", "description: a: b\n", "description: "+strings.Repeat("Sorts mail. ", 1+r.IntN(150))+"\n",
			"description: Sorts the mail well.\n",
			r.description(), r.description(), r.description()) +
		r.pick("", "", "", "disable-model-invocation: true\n", "paths: ['*.go']\n", "allowed-tools: Read\n", "- x\n") + "---\nSee [it](gone.md) and $1.\n"
}

// description draws from so few words that many overlap.
func (r generator) description() string {
	words := []string{"description: Sorts mail"}
	for range 6 {
		words = append(words, r.pick("folders", "labels", "drafts", "replies", "threads", "senders", "filters", "`"+r.name()+"`"))
	}
	return strings.Join(words, " ") + "\n"
}

func (r generator) project(t *testing.T, skills int, sources ...string) (project fixture.Project, paths []string) {
	archive := txtar.Parse([]byte("-- plugin/.claude-plugin/plugin.json --\n{\"name\": \"p\"}\n" +
		"-- .codex/config.toml --\nfeatures.omit_skill_descriptions = false\n"))
	for range skills {
		archive.Files = append(archive.Files, txtar.File{Name: r.pick(sources...) + "/" + r.name() + "/SKILL.md", Data: []byte(r.skill())})
	}
	project = fixture.NewProject(t, archive)
	for _, file := range archive.Files[2:] {
		paths = append(paths, project.Path(file.Name))
	}
	return project, paths
}

// outcome is all that a snapshot says of a project.
func outcome(s *workspace.Snapshot, dir string) string {
	var out strings.Builder
	for _, f := range s.Check([]string{dir}).Findings {
		fmt.Fprintln(&out, f.Path, f.Span, f.Message)
	}
	for _, survey := range s.Survey(nil) {
		for _, v := range survey.Verdicts {
			fmt.Fprintln(&out, v.Runtime.Name, v.Path, v.ID, v.Status, v.Reason, v.Approval)
		}
		fmt.Fprintln(&out, survey.Listing().Budget, survey.Listing().Text)
	}
	return out.String()
}

func TestEditsEndAsAFreshCheck(t *testing.T) {
	everywhere := []string{".claude/skills", ".claude/skills", ".agents/skills", ".sid-code/skills", "~/.claude/skills", "plugin/skills", "skills"}
	for seed, c := range []struct {
		skills, names, budget, edits int
		runtime                      string
		sources                      []string
	}{
		{8, 3, 0, 12, "all", everywhere},
		{30, 12, 900, 12, "all", everywhere},
		{60, 80, 5000, 12, "all", everywhere},
		{120, 100_000, 0, 15, "spec", everywhere[6:]},     // more than are compared
		{1300, 100_000, 0, 3, "sid-code", everywhere[:1]}, // more than it loads
	} {
		t.Run(fmt.Sprint(c.skills), func(t *testing.T) {
			t.Parallel()
			r := generator{rand.New(rand.NewPCG(uint64(seed), 12)), c.names}
			project, paths := r.project(t, c.skills, c.sources...)
			project.Host.Budget = c.budget
			options := workspace.Options{Host: project.Host, Launch: project.Dir, Runtimes: []string{c.runtime}}
			snapshot := workspace.New(options)
			overlaps := false
			for step := range c.edits {
				got, want := outcome(snapshot, project.Dir), outcome(workspace.New(options), project.Dir)
				if got != want {
					t.Fatalf("after %d rounds:\n%s", step, udiff.Unified("fresh", "edited", want, got))
				}
				overlaps = overlaps || strings.Contains(got, "can hardly distinguish")
				for range 1 + r.IntN(3) {
					path, text := r.pick(paths...), r.skill()
					if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
						t.Fatal(err)
					}
					snapshot = snapshot.WithBuffers(map[string]string{path: text})
				}
			}
			if !overlaps && c.runtime == "spec" {
				t.Error("no descriptions overlap")
			}
		})
	}
}

func TestLocalFindingsAreNeverTakenBack(t *testing.T) {
	check := func(t *testing.T, project fixture.Project, runtimes ...string) (count int) {
		snapshot := workspace.New(workspace.Options{Host: project.Host, Launch: project.Dir, Runtimes: runtimes})
		for _, path := range snapshot.SkillFiles([]string{project.Dir}) {
			local, all := snapshot.LocalFindings(path), snapshot.Findings(path)
			for _, f := range local {
				count++
				if !slices.ContainsFunc(all, func(kept finding.Finding) bool { return reflect.DeepEqual(kept, f) }) {
					t.Errorf("%s: taken back: %s", path, f.Message)
				}
			}
		}
		return count
	}
	project, _ := generator{rand.New(rand.NewPCG(1, 2)), 20}.project(t, 80, ".claude/skills", ".agents/skills", "plugin/skills", "skills")
	if check(t, project) == 0 || check(t, project, "all") == 0 {
		t.Error("no finding is local")
	}
	fixture.EachCase(t, "../..", func(t *testing.T, _ string, archive *txtar.Archive) {
		check(t, fixture.NewProject(t, archive))
	})
}

func TestNeedsManyReadsUntilRead(t *testing.T) {
	for _, source := range []string{".claude/skills", "plugin/skills"} {
		project, paths := generator{rand.New(rand.NewPCG(1, 2)), 100_000}.project(t, 250, source)
		snapshot := workspace.New(workspace.Options{Host: project.Host, Launch: project.Dir})
		snapshot.LocalFindings(paths[0])
		if !snapshot.NeedsManyReads(paths[0]) {
			t.Errorf("%s is not crowded", source)
		}
		snapshot.Findings(paths[0])
		if snapshot.WithBuffers(map[string]string{paths[1]: "x"}).NeedsManyReads(paths[1]) {
			t.Errorf("%s is still crowded", source)
		}
	}
}
