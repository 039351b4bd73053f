package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/finding"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/schema/config"
	"skillsp/schema/rule"
)

// TestFindingsKeepToTheirRulesDeclaration checks each rule's severity and scope against every case.
func TestFindingsKeepToTheirRulesDeclaration(t *testing.T) {
	fixture.EachCase(t, "../..", func(t *testing.T, _ string, archive *txtar.Archive) {
		archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return strings.Contains(f.Name, config.FileName) })
		project := fixture.NewProject(t, archive)
		for _, runtimes := range [][]string{nil, {"all"}} {
			snapshot := workspace.New(workspace.Options{Host: project.Host, Runtimes: runtimes, Launch: project.Dir, Roots: []string{project.Dir}})
			for _, f := range snapshot.Check([]string{project.Dir}).Findings {
				if f.Severity < f.Rule.Severity {
					t.Errorf("%s is declared as %s, and gives the %s %q", f.Rule, f.Rule.Severity, f.Severity, f.Message)
				}
			}
			for _, path := range snapshot.SkillFiles([]string{project.Dir}) {
				local := snapshot.LocalFindings(path)
				for _, f := range snapshot.Findings(path) {
					same := func(other finding.Finding) bool { return other.Rule == f.Rule && other.Span == f.Span }
					if f.Rule.Scope == rule.Local && !slices.ContainsFunc(local, same) {
						t.Errorf("%s is declared as local, and needs other skills for %q", f.Rule, f.Message)
					}
				}
			}
		}
	})
}
