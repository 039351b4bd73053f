package views_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/resolve"
	"skillsp/server/internal/views"
)

// An editor refuses a tree in which two rows have one ID.
func TestTreeHasEachSkillOnceAndAgreesWithItsStatus(t *testing.T) {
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
				if !strings.Contains(status.Text, ": "+string(n.Status)) || status.Listed != (n.Status == resolve.Listed) {
					t.Errorf("%s is %s in the tree, and its status is %q", n.Path, n.Status, status.Text)
				}
				for i, verdict := range n.Children {
					if !strings.HasPrefix(status.Lines[i], verdict.Tooltip) {
						t.Errorf("%s has %q in the tree, and %q in its status", n.Path, verdict.Tooltip, status.Lines[i])
					}
				}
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
