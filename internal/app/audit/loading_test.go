package audit_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/internal/app/audit"
	"skillsp/internal/app/compare"
	"skillsp/internal/app/workspace"
	"skillsp/internal/base/files"
	"skillsp/internal/dev/fixture"
	"skillsp/resolve"
	"skillsp/schema"
)

// A random project has these files in several folders. The lists are not taken
// from what the audit asks the models, so that each side checks the other.
var (
	someFiles = strings.Fields(`SKILL.md skills/a/SKILL.md skills/flat.md commands/a.md commands/sub/b.md agents/a.md hooks/hooks.json
		extra/SKILL.md extra/a.md extra/more/b.md extra/hooks.json
		.claude/settings.json .claude/settings.local.json .claude/commands/a.md .claude/agents/a.md .claude/skills/a/SKILL.md .claude/skills/b/index.md
		.sid-code/settings.json .sid-code/settings.local.json .sid-code/commands/a.md .sid-code/commands/b/index.md .sid-code/skills/a/AGENT.md
		.gemini/settings.json .github/copilot/settings.json .github/copilot/settings.local.json .agents/skills/a/SKILL.md
		opencode.jsonc .opencode/opencode.json .opencode/skill/flat.md`)
	someManifests = strings.Fields(`.claude-plugin/plugin.json .codex-plugin/plugin.json .cursor-plugin/plugin.json .plugin/plugin.json
		.github/plugin/plugin.json plugin.json gemini-extension.json`)
	someMarketplaces = strings.Fields(".claude-plugin/marketplace.json .agents/plugins/marketplace.json .plugin/marketplace.json .github/plugin/marketplace.json")
	someFolders      = []string{".", "plugins/a", "plugins/b", "tests/c", "node_modules/d"}
)

type object = map[string]any

// hookOf returns hooks whose command names a file.
func hookOf(name string) object {
	return object{"Stop": []object{{"hooks": []object{{"type": "command", "command": "mark " + name + " end"}}}}}
}

func asJSON(value any) string {
	data, _ := json.Marshal(value) // it has only maps, lists and texts
	return string(data)
}

// randomProject returns files that each have a hook of their own.
func randomProject(seed uint64) map[string]string {
	random := rand.New(rand.NewPCG(seed, 21))
	project := map[string]string{".gitignore": "extra\n.claude\n", ".skillsp.yaml": "exclude: [plugins]\n"}
	describe := func(name string) object {
		o := object{"name": "p", "version": "1", "hooks": hookOf(name)}
		for _, part := range [][2]string{{"commands", "./extra"}, {"commands", "./extra/a.md"}, {"agents", "./extra/more/b.md"}, {"skills", "./extra"}} {
			if random.IntN(3) == 0 {
				o[part[0]] = []string{part[1]}
			}
		}
		return o
	}
	for _, dir := range someFolders {
		for _, name := range someFiles {
			if name = path.Join(dir, name); random.IntN(3) > 0 {
				continue
			}
			if project[name] = asJSON(object{"hooks": hookOf(name)}); path.Ext(name) == ".md" {
				project[name] = "---\nname: a\ndescription: Does a.\nhooks: " + asJSON(hookOf(name)) + "\n---\n"
			}
		}
		if name := path.Join(dir, someManifests[random.IntN(len(someManifests))]); random.IntN(3) > 0 {
			manifest := describe(name)
			manifest["hooks"] = []any{manifest["hooks"], "./extra/hooks.json"}
			project[name] = asJSON(manifest)
		}
		if random.IntN(4) == 0 {
			name := path.Join(dir, "opencode.json")
			project[name] = asJSON(object{"hooks": hookOf(name), "skills": []string{"./extra/more"}})
		}
	}
	name := someMarketplaces[random.IntN(len(someMarketplaces))]
	var entries []object
	for i, dir := range someFolders {
		if entry := describe(name); random.IntN(2) == 0 {
			entry["name"], entry["source"] = fmt.Sprint("p", i), "./"+strings.TrimPrefix(dir, ".")
			entries = append(entries, entry)
		}
	}
	if entries != nil {
		project[name] = asJSON(object{"name": "m", "owner": object{"name": "o"}, "plugins": entries})
	}
	return project
}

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
		project, texts := fixture.Lay(t, &txtar.Archive{}), randomProject(seed)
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
			if !slices.ContainsFunc(found, func(a audit.Ability) bool { return strings.HasPrefix(a.Text, "Stop: mark "+name+" end") }) {
				t.Errorf("seed %d: the audit misses the hook in %s, which loads as a %s", seed, name, kind)
			}
		}
	}
	if want := []string{"command", "hooks", "manifest", "marketplace", "settings", "skill", "subagent"}; !slices.Equal(slices.Sorted(maps.Keys(kinds)), want) {
		t.Errorf("the projects had %v, want each of %v", kinds, want)
	}
}

func TestADiffFromNothingHasEveryHookOfTheAudit(t *testing.T) {
	for seed := range uint64(6) {
		project, texts := fixture.Lay(t, &txtar.Archive{}), randomProject(seed)
		project.Write(t, txtar.File{Name: "README.md"})
		project.Commit(t)
		delete(texts, ".gitignore") // what git ignores has no history
		after := snapshotOf(t, project, texts)
		before, err := after.At(project.Dir, "HEAD")
		if err != nil {
			t.Fatal(err)
		}
		shown := map[string]bool{}
		for _, change := range compare.Snapshots(before.Snapshot, after, project.Dir).Changes {
			shown[change.Ability.Text] = true
		}
		before.Close()
		for _, a := range abilitiesIn(t, after.View, project.Dir) {
			if a.Group == audit.Hook && !shown[a.Text] {
				t.Errorf("seed %d: the diff misses %q", seed, a.Text)
			}
		}
	}
}

func TestEveryKeyOfAManifestHasARole(t *testing.T) {
	entry, _ := schema.Lookup("claude-code/marketplace", "plugins")
	fields := slices.Clone(entry.Nested)
	for _, part := range schema.Parts() {
		if strings.HasSuffix(part, "/manifest") || strings.HasSuffix(part, "/marketplace") {
			fields = append(fields, schema.Fields(part)...)
		}
	}
	keys := resolve.Loads().ManifestKeys
	for _, field := range fields {
		// Codex's apps are services that are not modelled, so they stay "not read".
		if role, _ := keys.Role("", field.Name); role == schema.UnknownRole && field.Name != "$schema" && field.Name != "apps" {
			t.Errorf("no runtime gives %s a role", field.Name)
		}
	}
}
