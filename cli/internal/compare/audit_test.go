package compare_test

import (
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/audit"
	"skillsp/analysis/history"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/compare"
	"skillsp/dev/fixture"
)

func TestADiffFromNothingHasEveryHookOfTheAudit(t *testing.T) {
	for seed := range uint64(6) {
		project, texts := fixture.NewProject(t, &txtar.Archive{}), fixture.HookedFiles(seed)
		project.Write(t, txtar.File{Name: "README.md"})
		project.Commit(t)
		delete(texts, ".gitignore") // what git ignores has no history
		for name, text := range texts {
			project.Write(t, txtar.File{Name: name, Data: []byte(text)})
		}
		after := workspace.New(workspace.Options{
			Host: project.Host, Runtimes: []string{"all"}, Roots: []string{project.Dir}, Launch: project.Dir, NoIgnores: true,
		})
		before, err := history.At(after, project.Dir, "HEAD")
		if err != nil {
			t.Fatal(err)
		}
		shown := map[string]bool{}
		for _, change := range compare.Snapshots(before.Snapshot, after, project.Dir).Changes {
			shown[change.Ability.Text.String()] = true
		}
		before.Close()
		report, err := audit.Run(after.View, project.Dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, subject := range report.Subjects {
			for _, a := range subject.Abilities {
				if a.Group == audit.Hook && !shown[a.Text.String()] {
					t.Errorf("seed %d: the diff misses %q", seed, a.Text)
				}
			}
		}
	}
}
