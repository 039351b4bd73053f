package analysis

import (
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/finding"
	"skillsp/dev/fixture"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema/config"
)

func TestACrashCostsOnlyItsOwnRules(t *testing.T) {
	project := fixture.NewProject(t, &txtar.Archive{Files: []txtar.File{{Name: "mail/SKILL.md", Data: []byte("---\nname: mail\n---\n[a](gone.md)\n")}}})
	s := resolve.NewWorld(files.NewView(), project.Host).Site(project.Dir).Skill(project.Path("mail/SKILL.md"), nil)
	crash := func(*resolve.Skill) []finding.Finding { panic("on purpose") }
	var rules []string
	for _, f := range Check(s.Judged, checkLocal(s, slices.Insert(slices.Clone(localChecks), 0, crash)), Collection{}, &config.Config{}) {
		rules = append(rules, f.Rule.Name)
	}
	if !slices.Equal(rules, []string{"field-missing", "check-failed", "link-dead"}) {
		t.Errorf("got %v", rules)
	}
}
