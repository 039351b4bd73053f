package xref

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"

	"golang.org/x/tools/txtar"

	"skillsp/analysis/workspace"
	"skillsp/dev/fixture"
	"skillsp/internal/files"
)

const skillCount = 200

// ring returns a project in which each skill mentions the next.
func ring(t *testing.T) (fixture.Project, *workspace.Snapshot) {
	t.Helper()
	archive := new(txtar.Archive)
	for i := range skillCount {
		src := fmt.Appendf(nil, "---\nname: task-%d\ndescription: Helps.\n---\nThen run /task-%d.\n", i, (i+1)%skillCount)
		archive.Files = append(archive.Files, txtar.File{Name: fmt.Sprintf(".claude/skills/task-%d/SKILL.md", i), Data: src})
	}
	p := fixture.NewProject(t, archive)
	return p, workspace.New(workspace.Options{Host: p.Host, Roots: []string{p.Dir}})
}

func TestASearchReadsOnlyTheFilesWithTheName(t *testing.T) {
	p, snapshot := ring(t)
	wanted := Reaching(snapshot, p.Path(".claude/skills/task-7"))
	read := Gather(t.Context(), snapshot, FilesAround(snapshot, p.Dir).Pages, wanted.Passes, func(_ *workspace.Snapshot, f File) []string {
		return []string{f.Path}
	})
	if len(read) < 2 || len(read) > skillCount/20 {
		t.Errorf("want the skill, the one before it, and few others; got %q", read)
	}
}

func TestACancelledSearchStartsNoFurtherFile(t *testing.T) {
	p, snapshot := ring(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var started atomic.Int64
	Gather(ctx, snapshot, FilesAround(snapshot, p.Dir).Pages, func(File) bool { return true }, func(*workspace.Snapshot, File) []string {
		cancel()
		started.Add(1)
		return nil
	})
	if n := int(started.Load()); n == 0 || n > runtime.GOMAXPROCS(0) {
		t.Errorf("%d files were started; want at most one for each core", n)
	}
}

func TestAMentionMayUseTheNameOfALinkAtHome(t *testing.T) {
	p := fixture.NewProject(t, txtar.Parse([]byte(`-- skills/mail/SKILL.md --
---
description: Sorts mail.
---
-- CLAUDE.md --
Run /post first.
`)))
	home := filepath.Join(p.Home, ".claude", "skills")
	err := errors.Join(os.MkdirAll(home, 0o750), os.Symlink(p.Path("skills/mail"), filepath.Join(home, "post")))
	if err != nil || !files.NewView().IsFolder(filepath.Join(home, "post")) {
		t.Skip("this system makes no symbolic links")
	}
	snapshot := workspace.New(workspace.Options{Host: p.Host, Roots: []string{p.Dir}})
	s, _ := snapshot.Skill(p.Path("skills/mail/SKILL.md"))
	if found := MentionsOf(t.Context(), snapshot, s); len(found) != 1 {
		t.Errorf("got %v, want the mention in CLAUDE.md", found)
	}
}
