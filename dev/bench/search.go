package main

import (
	"fmt"
	"path/filepath"
	"time"
)

// search compares the requests that go over a whole marketplace with a check of it.
func (b bench) search() {
	dir := b.marketplace()
	path := filepath.Join(dir, "plugins", pluginOf(5), "skills", skillName(5), "SKILL.md")
	time.Sleep(3 * time.Second) // the server looks twice at files that are newer
	head(fmt.Sprintf("%d skills and %d subagents", marketSkills, marketSubagents),
		"`check`", "Find References: first", "repeated", "Rename: first", "repeated")
	for _, build := range b.builds() {
		whole := b.race(build.ours(dir))[0].time
		cells := []string{build.name, ms(whole)}
		for _, method := range []string{"textDocument/references", "textDocument/rename"} {
			var first, repeated []time.Duration
			for range 5 {
				s, _ := build.openFile(dir, path, renamingClient())
				s.settle()
				first = append(first, s.ask(method, s.atName()))
				repeated = append(repeated, s.ask(method, s.atName()))
				s.close()
			}
			for _, took := range []time.Duration{percentile(first, 50), percentile(repeated, 50)} {
				cells = append(cells, fmt.Sprintf("%s (×%.2f)", ms(took), took.Seconds()/whole.Seconds()))
			}
		}
		row(cells...)
	}
}
