package views_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/resolve"
	"skillsp/server/internal/views"
)

func someSkill(r *rand.Rand, name string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: Does %s. %s\n---\nGo.\n", name, name, strings.Repeat("Use when asked. ", r.IntN(60)))
}

// someMarketplace has skills with the same name, and listings on both sides of each budget.
func someMarketplace(r *rand.Rand) (archive *txtar.Archive, plugins []string) {
	archive = new(txtar.Archive)
	add := func(name, content string) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(content)})
	}
	addSkills := func(dir string, most int) {
		for _, n := range r.Perm(30)[:1+r.IntN(most)] {
			name := fmt.Sprint("job-", n)
			add(dir+"/skills/"+name+"/SKILL.md", someSkill(r, name))
		}
	}
	for i := range 2 + r.IntN(3) {
		name := fmt.Sprint("kit-", i)
		manifests := []string{".claude-plugin/plugin.json", ".codex-plugin/plugin.json", "gemini-extension.json"}
		for _, n := range r.Perm(len(manifests))[:1+r.IntN(len(manifests))] {
			add("plugins/"+name+"/"+manifests[n], `{"name": "`+name+`", "version": "1.0.0"}`)
		}
		addSkills("plugins/"+name, 20)
		plugins = append(plugins, name)
	}
	for _, dir := range []string{".claude", ".codex", ".gemini"} {
		if r.IntN(3) == 0 {
			addSkills(dir, 8)
		}
	}
	return archive, plugins
}

func (p project) choosing(plugins ...string) *workspace.Snapshot {
	return workspace.New(workspace.Options{Host: p.Host, Roots: []string{p.Dir}, Plugins: &workspace.PluginChoice{Names: plugins}})
}

func TestPreviewAndStatusAgree(t *testing.T) {
	for seed := range uint64(9) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			archive, plugins := someMarketplace(r)
			chosen := [][]string{nil, plugins[:1+r.IntN(2)], {workspace.AllPlugins}}[seed%3]
			p := lay(t, archive)
			snapshot := p.choosing(chosen...)
			skills := snapshot.Workspace().Skills()
			for _, s := range skills {
				checkAgreement(t, snapshot, s)
			}

			edit := map[string]string{skills[r.IntN(len(skills))].Path: someSkill(r, "job-1")}
			edited, fresh := snapshot.WithBuffers(edit), p.choosing(chosen...).WithBuffers(edit)
			for _, s := range skills {
				got, _ := views.StatusOf(edited, s.Path)
				if want, _ := views.StatusOf(fresh, s.Path); !slices.Equal(got.Lines, want.Lines) {
					t.Errorf("after an edit %s has %q, and afresh %q", s.Path, got.Lines, want.Lines)
				}
			}
		})
	}
}

func TestPreviewAndStatusAgreeOnEachCasesPlugins(t *testing.T) {
	eachCase(t, func(t *testing.T, archive *txtar.Archive) {
		if !slices.ContainsFunc(archive.Files, func(f txtar.File) bool { return strings.Contains(f.Name, "plugin") }) {
			return
		}
		p := lay(t, archive)
		for _, snapshot := range []*workspace.Snapshot{p.choosing(), p.choosing(workspace.AllPlugins)} {
			for _, s := range snapshot.Workspace().Skills() {
				if s.Plugin() != "" {
					checkVerdicts(t, snapshot, s)
				}
			}
		}
	})
}

func TestPreviewAndStatusAgreeOnSkillsThatAreNotInstalled(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	archive := &txtar.Archive{Files: []txtar.File{{Name: ".skillsp.yaml", Data: []byte("runtimes: [claude-code, codex, spec]\n")}}}
	for i := range 40 {
		name := fmt.Sprint("job-", i%35)
		archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprintf("shelf-%d/%s/SKILL.md", i/35, name), Data: []byte(someSkill(r, name))})
	}
	snapshot, noted := lay(t, archive).choosing(), 0
	for _, s := range snapshot.Workspace().Skills() {
		checkCosts(t, snapshot, s)
		if strings.Contains(views.Preview(snapshot, s.Path).Text(), "are left out") {
			noted++
		}
	}
	if noted == 0 {
		t.Error("no preview says that it leaves skills out")
	}
}

// checkVerdicts compares the verdicts on a skill with the listings that its preview and its ranks come from.
func checkVerdicts(t *testing.T, snapshot *workspace.Snapshot, s *resolve.Skill) {
	t.Helper()
	for _, survey := range snapshot.SurveysFor(s.Path) {
		i := slices.IndexFunc(s.Verdicts, func(v *resolve.Verdict) bool { return v.Runtime == survey.Runtime })
		if i < 0 || s.Verdicts[i].SameAs != nil {
			continue
		}
		var previewed string
		for _, e := range survey.Listing().Entries {
			if e.Path == s.Path {
				previewed = e.Text
			}
		}
		if entry, _ := s.Verdicts[i].Entry(); entry.Text != previewed {
			t.Errorf("%s, %s: the verdict has the entry %q, and the preview %q", s.Path, survey.Runtime.Name, entry.Text, previewed)
		}
	}
}

func checkCosts(t *testing.T, snapshot *workspace.Snapshot, s *resolve.Skill) {
	t.Helper()
	preview := views.Summary(snapshot, s.Path)
	status, _ := views.StatusOf(snapshot, s.Path)
	for i, v := range s.Verdicts {
		if entry, ok := v.Entry(); ok {
			cost := message.Number(entry.Tokens()).String()
			if !strings.Contains(preview, " "+cost+"  "+v.ID) || !strings.Contains(status.Lines[i], "summary "+cost+" token") {
				t.Errorf("%s: the status says %q, and the preview:\n%s", s.Path, status.Lines[i], preview)
			}
		}
	}
}

func checkAgreement(t *testing.T, snapshot *workspace.Snapshot, s *resolve.Skill) {
	t.Helper()
	checkVerdicts(t, snapshot, s)
	checkCosts(t, snapshot, s)
	status, _ := views.StatusOf(snapshot, s.Path)
	counted := snapshot.PluginsFor(s.Path)
	for _, survey := range snapshot.SurveysFor(s.Path) {
		for _, e := range survey.Listing().Entries {
			_, dir := e.Plugin()
			if dir != "" && !slices.ContainsFunc(slices.Concat(counted.Own, counted.Others), func(p resolve.Plugin) bool { return p.Dir == dir }) {
				t.Errorf("%s: the preview has %s, whose plugin does not count", s.Path, e.ID)
			}
		}
	}
	for _, survey := range slices.Concat(snapshot.Workspace().Surveys("")) {
		for _, inView := range survey.Verdicts {
			differs := func(v *resolve.Verdict) bool { return v.Runtime == inView.Runtime && v.Status != inView.Status }
			if inView.Path == s.Path && slices.ContainsFunc(s.Verdicts, differs) {
				t.Errorf("%s: the status says %q, and the view %s for %s", s.Path, status.Lines, inView.Status, inView.Runtime.Name)
			}
		}
	}
}
