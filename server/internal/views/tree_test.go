package views_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/explain"
	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/resolve"
	"skillsp/server/internal/views"
)

// An editor refuses a tree in which two rows have one ID.
func TestTreeHasEachSkillOnceAndAgreesWithItsStatusAndExplanation(t *testing.T) {
	eachCase(t, func(t *testing.T, archive *txtar.Archive) {
		snapshot := lay(t, archive).snapshot()
		ids, shown := map[string]bool{}, map[string]bool{}
		var walk func(n views.Node)
		walk = func(n views.Node) {
			if ids[n.ID] {
				t.Errorf("two rows have the ID %q", n.ID)
			}
			ids[n.ID] = true
			if status, ok := views.StatusOf(snapshot, n.Path); ok && n.Kind == views.SkillNode {
				shown[n.Path] = true
				if !strings.Contains(status.Text, ": "+string(n.Status)) || status.Worst != n.Status {
					t.Errorf("%s is %s in the tree, and its status is %q", n.Path, n.Status, status.Text)
				}
				for _, a := range explain.Path(snapshot, n.Path) {
					said := func(row views.Node) bool {
						return row.Label == a.Verdict.Runtime.Title && row.Status == a.Verdict.Status
					}
					if a.Verdict.Status != resolve.Listed && !slices.ContainsFunc(n.Children, said) {
						t.Errorf("the explanation of %s says %q, and its row does not", n.Path, a.Title())
					}
				}
				for i, verdict := range n.Children {
					if !strings.HasPrefix(status.Lines[i], verdict.Tooltip) {
						t.Errorf("%s has %q in the tree, and %q in its status", n.Path, verdict.Tooltip, status.Lines[i])
					}
				}
			}
			if n.Kind == views.PluginNode && !snapshot.View.IsFolder(n.Path) {
				t.Errorf("the plugin %s has no folder to audit", n.Label)
			}
			for _, child := range n.Children {
				walk(child)
			}
		}
		walk(views.Tree(snapshot, ""))
		for _, s := range snapshot.Workspace().Skills() {
			if !shown[s.Path] {
				t.Errorf("%s has no row", s.Path)
			}
		}
	})
}

func BenchmarkTreeAfterAnEdit(b *testing.B) {
	const source = "---\nname: s%d\ndescription: Sorts pile %d. Use when asked to.\n---\nSort.\n"
	var archive txtar.Archive
	for i := range 1000 {
		archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprintf(".claude/skills/s%d/SKILL.md", i), Data: fmt.Appendf(nil, source, i, i)})
	}
	p := fixture.NewProject(b, &archive)
	snapshot := workspace.New(workspace.Options{Host: p.Host, Roots: []string{p.Dir}})
	views.Tree(snapshot, "")
	for i := 0; b.Loop(); i++ {
		snapshot = snapshot.WithBuffers(map[string]string{filepath.Join(p.Dir, ".claude/skills/s0/SKILL.md"): fmt.Sprintf(source, 0, i)})
		views.Tree(snapshot, "")
	}
}
