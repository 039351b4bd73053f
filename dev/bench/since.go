package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

func (b bench) since() {
	head("1,000 skills", "`check --since`", "`check`")
	edit := func(folder string) {
		for _, name := range []string{"SKILL.md", "references/guide.md", "scripts/run.py", "assets/form.txt"} {
			path := filepath.Join(folder, name)
			write(path, string(must(os.ReadFile(path)))+"\n# More\n")
		}
	}
	for _, change := range []struct {
		label string
		every int
		apply func(folder string)
	}{
		{"10 changed", 100, edit},
		{"every file changed", 1, edit},
		{"every folder renamed", 1, func(folder string) { succeed(os.Rename(folder, folder+"-new")) }},
	} {
		dir := b.committed(".claude/skills", "since")
		for i := 0; i < 1000; i += change.every {
			change.apply(filepath.Join(dir, ".claude", "skills", skillName(i)))
		}
		results := b.race(job{dir: dir, args: []string{b.skillsp, "check", "--since", "HEAD"}}, b.ours(dir))
		row(change.label, fmt.Sprintf("%s (×%.1f)", results[0], results[0].time.Seconds()/results[1].time.Seconds()), results[1].String())
	}
}

// committed returns a fresh, packed repository of 1,000 skills.
func (b bench) committed(source, name string) string {
	from := b.project(source, 1000, 0)
	dir := from + "-" + name
	succeed(os.RemoveAll(dir))
	succeed(os.CopyFS(filepath.Join(dir, source), os.DirFS(filepath.Join(from, source))))
	b.commit(dir)
	return dir
}

// commit makes a packed repository of a folder.
func (b bench) commit(dir string) {
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "--message=Add skills"}, {"gc"}} {
		cmd := exec.Command("git", append([]string{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"}, args...)...)
		cmd.Dir, cmd.Env = dir, b.environment()
		succeed(cmd.Run())
	}
}
