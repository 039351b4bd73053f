package audit_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/audit"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/internal/files"
	"skillsp/resolve"
	"skillsp/schema"
)

// snapshotOf writes files into a project, and returns what every runtime then sees.
func snapshotOf(t *testing.T, project fixture.Project, texts map[string]string) *workspace.Snapshot {
	t.Helper()
	for name, text := range texts {
		project.Write(t, txtar.File{Name: name, Data: []byte(text)})
	}
	return workspace.New(workspace.Options{Host: project.Host, Runtimes: []string{"all"}, Roots: []string{project.Dir}, Launch: project.Dir, NoIgnores: true})
}

func abilitiesIn(t *testing.T, view *files.View, dir string) (all []audit.Ability) {
	t.Helper()
	report, err := audit.Run(view, dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range report.Subjects {
		all = append(all, s.Abilities...)
	}
	return all
}

func TestEveryPartThatARuntimeLoadsIsInTheAudit(t *testing.T) {
	kinds := map[string]int{}
	for seed := range uint64(25) {
		project, texts := fixture.NewProject(t, &txtar.Archive{}), fixture.HookedFiles(seed)
		dir, snapshot := project.Dir, snapshotOf(t, project, texts)
		loaded := map[string]string{}
		for name := range texts {
			file := filepath.Join(dir, name)
			if snapshot.Site(file).IsSettings(file) {
				loaded[name] = "settings"
			}
			for _, part := range snapshot.Parts(file) {
				loaded[name] = string(part.Kind)
			}
		}
		skills, _ := snapshot.Workspace().SurveysWithParts()
		for _, survey := range skills {
			for _, v := range survey.Verdicts {
				if name, ok := files.Below(dir, v.Path); ok && v.Status != resolve.Skipped && loaded[name] == "" {
					loaded[name] = "skill"
				}
			}
		}
		found := abilitiesIn(t, snapshot.View, dir)
		for name, kind := range loaded {
			kinds[kind]++
			if !slices.ContainsFunc(found, func(a audit.Ability) bool { return strings.HasPrefix(a.Text.String(), "Stop: mark "+name+" end") }) {
				t.Errorf("seed %d: the audit misses the hook in %s, which loads as a %s", seed, name, kind)
			}
		}
	}
	if want := []string{"command", "hooks", "manifest", "marketplace", "settings", "skill", "subagent"}; !slices.Equal(slices.Sorted(maps.Keys(kinds)), want) {
		t.Errorf("the projects had %v, want each of %v", kinds, want)
	}
}

func TestEveryKeyOfAManifestHasARole(t *testing.T) {
	var fields schema.Fields
	for _, r := range resolve.Runtimes() {
		parts := r.PartFields()
		entry, _ := parts[resolve.Marketplace].Lookup("plugins")
		fields = slices.Concat(fields, parts[resolve.Manifest], parts[resolve.Marketplace], entry.Nested)
	}
	keys := resolve.Loads().ManifestKeys
	for _, field := range fields {
		// Codex's apps are services that are not modelled, so they stay "not read".
		if role, _ := keys.Role("", field.Name); role == schema.UnknownRole && field.Name != "$schema" && field.Name != "apps" {
			t.Errorf("no runtime gives %s a role", field.Name)
		}
	}
}
