package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

func (b bench) editor() {
	head("Editor", "Start to first diagnostics", "Edit in the body: median, p99", "Edit in the description", "Watches")
	for _, c := range []struct {
		label, source  string
		skills, others int
	}{
		{"10 skills", "skills", 10, 0}, {"1,000", "skills", 1000, 0},
		{"10", ".opencode/skills", 10, 0}, {"1,000", ".opencode/skills", 1000, 0},
		{"10", ".claude/skills", 10, 0}, {"1,000", ".claude/skills", 1000, 0},
		{"10, and 200,000 other files,", ".claude/skills", 10, 200_000},
	} {
		dir := b.project(c.source, c.skills, c.others)
		start := b.start(dir, c.source)
		s, _ := b.open(dir, c.source)
		both := func(median, p99 time.Duration) string { return ms(median) + ", " + ms(p99) }
		body, description := both(s.typing(inBody)), both(s.typing(inDescription))
		s.settle()
		row(c.label+" in `"+c.source+"`", ms(start), body, description, strconv.Itoa(strings.Count(s.proc("fdinfo/*"), "inotify wd:")))
		s.close()
	}
}

func (b bench) memory() {
	const source = ".claude/skills"
	s, _ := b.open(b.project(source, 1000, 0), source)
	defer s.close()
	head("Among 1,000 skills", "")
	for i := range 10_001 {
		if s.edit([]int{inBody, inDescription}[i%2]); i == 0 || i == 1000 || i%5000 == 0 {
			s.settle()
			row(fmt.Sprintf("memory after %d edits", i), s.resident())
		}
	}
	before := s.cpu()
	time.Sleep(10 * time.Second)
	row("processor time in 10 s of rest", ms(s.cpu()-before))
}
