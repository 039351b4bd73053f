package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"
)

// scale compares the editor among 10 and among 10,000 skills.
func (b bench) scale() {
	few, many := b.latencies(10), b.latencies(10_000)
	head("In `.claude/skills`", "Among 10", "Among 10,000", "Target", "Met")
	for i, target := range []struct {
		label       string
		times, plus time.Duration
	}{
		{"start to the open file's first diagnostics", 3, 30 * time.Millisecond},
		{"edit of the description, median", 2, time.Millisecond},
		{"the same, p99", 3, 5 * time.Millisecond},
		{"save, and the next edit", 10, 5 * time.Millisecond},
	} {
		limit := target.times*few[i] + target.plus
		row(target.label, ms(few[i]), ms(many[i]), fmt.Sprintf("under %s (×%d, plus %s)", ms(limit), target.times, ms(target.plus)),
			map[bool]string{true: "yes", false: "no"}[many[i] < limit])
	}
}

// latencies returns a time for each row of the table.
func (b bench) latencies(skills int) [4]time.Duration {
	const source = ".claude/skills"
	dir := b.project(source, skills, 0)
	time.Sleep(3 * time.Second) // the server looks twice at files that are newer
	start := b.start(dir, source)
	s, _ := b.open(dir, source)
	defer s.close()
	s.settle()
	median, p99 := s.typing(inDescription)
	return [4]time.Duration{start, median, p99, s.saving()}
}

// saving returns the median time from a save to the diagnostics of an edit
// right after it. A save alone changes no finding, so nothing is published for it.
func (s *session) saving() time.Duration {
	path := s.file.FsPath()
	defer write(path, string(must(os.ReadFile(path)))) // the project is reused
	var times []time.Duration
	for range 21 {
		time.Sleep(100 * time.Millisecond)
		write(path, strings.Join(s.lines, ""))
		start := time.Now()
		succeed(s.conn.Notify(context.Background(), "textDocument/didSave", object{"textDocument": object{"uri": s.file}}))
		s.edit(inDescription)
		times = append(times, time.Since(start))
	}
	return percentile(times, 50)
}
