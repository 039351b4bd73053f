package nexent_test

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"skillsp/analysis/scaffold"
	"skillsp/internal/files"
	"skillsp/internal/text"
)

func (j judged) misnamed() bool {
	return j.loads() && j.verdict.ID != j.skill.Doc.Front.Root.Get("name").Text
}

// checkFixes applies each fix alone, guesses too, with the runtimes other than Nexent whose fixes add quotes.
func checkFixes(t *testing.T, texts map[string]string) {
	before := judge(t, texts, "spec", "claude-code")
	if before.loads() == (before.rejections() != nil) {
		t.Errorf("%q is %s, with findings on the steps %q", texts, before.verdict.Status, before.rejections())
	}
	for _, f := range before.findings {
		for _, fix := range f.Fixes {
			if len(fix.Edits) == 0 {
				continue
			}
			var edits []text.Edit
			for _, e := range fix.Edits {
				edits = append(edits, e.Edit)
			}
			rel, _ := files.Below(before.skill.Dir, fix.Edits[0].Path)
			fixed := maps.Clone(texts)
			fixed[rel] = text.Apply(texts[rel], edits)
			after := judge(t, fixed)
			if before.loads() && !after.loads() || after.misnamed() && after.verdict.ID != before.verdict.ID && before.loads() {
				t.Errorf("%q turns %q into %q, which is %s as %s", fix.Title, texts[rel], fixed[rel], after.verdict.Status, after.verdict.ID)
			}
		}
	}
}

func TestFixesKeepRecordedUploads(t *testing.T) {
	eachUpload(t, func(t *testing.T, u upload) { checkFixes(t, u.Files) })
}

func TestFixesKeepMixedHabits(t *testing.T) {
	habits := [][]string{
		{
			"name: skill", `name: "skill"`, "name: 2048", "name: yes", "name: a # b/c", "name: a: b", "name : a", "name: >-\n  a",
			"name: A b", "name:\n  a", "name: a\nname: b", "Name: a", "",
		},
		{
			"description: Sorts mail.", "description: Use: x", "description: a, b\n  c", "description:\n  a, b\n  c",
			"description: d # name: x", `description: C:\data, too`, "description: |\n  d", "description: [a]", "description: 3.10",
			"description: null", "",
		},
		{
			"", "", "allowed-tools: Read", "allowed-tools: [a, b] # c", "allowed-tools: []", "allowed_tools: Read",
			"tags: [2025-03-01]", "tags: [a, b]", "display_name: A", "metadata:\n  on: 2025-02-30", "metadata: {name: a}",
			"x: {{y}}", "x:\ty",
		},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		var lines []string
		for _, i := range random.Perm(len(habits)) {
			lines = append(lines, habits[i][random.IntN(len(habits[i]))])
		}
		src := "---\n" + strings.Join(lines, "\n") + "\n---\nSort.\n"
		if random.IntN(4) == 0 {
			src = strings.ReplaceAll(src, "\n", "\r\n")
		}
		checkFixes(t, map[string]string{"SKILL.md": src})
	}
}

func TestNewLoadsAsAsked(t *testing.T) {
	descriptions := []string{
		"Sorts mail.", "Use when: name: x # y", `Reads C:\data, "all" of it`, "[a, b]", "> quoted", "| piped", "3.10", "yes",
		"'a' b", "--- a", "当用户需要整理收件箱时使用：归档",
	}
	for _, name := range []string{"mail", "2048", "yes", "null", "1e3", "2025-02-30"} {
		for _, description := range descriptions {
			root := t.TempDir()
			project := emptyProject(root)
			folder, err := scaffold.Plan(project, root, scaffold.Request{
				Name: name, Runtime: "nexent", Description: description, Parameters: []string{"on:boolean", "城市"},
			})
			if err != nil {
				t.Errorf("%s, %q: %v", name, description, err)
				continue
			}
			j := judgeAt(t, project.WithBuffers(folder.Texts()), filepath.Join(folder.Dir, "SKILL.md"))
			if v := j.verdict; !j.loads() || v.ID != name || v.Description != description {
				t.Errorf("%s, %q is %s as %s, %q", name, description, v.Status, v.ID, v.Description)
			}
		}
	}
}
