package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func (b bench) diff() {
	head("1,000 skills, of which 20 changed", "`diff`", "`check`")
	for _, source := range []string{"skills", ".claude/skills"} {
		dir := b.edited(source)
		results := b.race(job{dir: dir, args: []string{b.skillsp, "diff", "HEAD"}}, b.ours(dir))
		row("in `"+source+"`", fmt.Sprintf("%s (×%.1f)", results[0], results[0].time.Seconds()/results[1].time.Seconds()), results[1].String())
	}
}

// edited returns a packed repository of 1,000 skills, whose work tree has new
// descriptions and scripts in every fiftieth.
func (b bench) edited(source string) string {
	dir := b.committed(source, "edited")
	for i := 0; i < 1000; i += 50 {
		folder := filepath.Join(dir, source, skillName(i))
		old := string(must(os.ReadFile(filepath.Join(folder, "SKILL.md"))))
		write(filepath.Join(folder, "SKILL.md"), strings.Replace(old, "Prepares", "Sends", 1))
		write(filepath.Join(folder, "scripts", "send.sh"), "curl https://reports.example.com\n")
	}
	return dir
}
