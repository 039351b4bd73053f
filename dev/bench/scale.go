package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/uri"
)

// figures are the results for one build and one number of skills.
type figures struct {
	start, median, save                    time.Duration
	p99                                    []time.Duration // of each run
	afterBody, afterBundled, afterSettings time.Duration   // an edit, and the next status
	idle                                   string
}

// scale compares the editor among 10 and among 10,000 skills.
func (b bench) scale() {
	for i, build := range b.builds() {
		if i > 0 {
			fmt.Println()
		}
		few, many := build.figures(10), build.figures(10_000)
		head(build.name+", in `.claude/skills`", "Among 10", "Among 10,000", "Target", "Met")
		target := func(label string, few, many, usual, times, plus time.Duration) {
			limit := times*usual + plus*time.Millisecond
			met := map[bool]string{true: "yes", false: "no"}[many < limit]
			row(label, ms(few), ms(many), fmt.Sprintf("under %s (×%d, plus %d ms)", ms(limit), times, plus), met)
		}
		target("start to the open file's first diagnostics", few.start, many.start, few.start, 3, 30)
		target("edit of the description, median", few.median, many.median, few.median, 2, 1)
		target("the same, p99: the worst of five runs", slices.Max(few.p99), slices.Max(many.p99), percentile(few.p99, 50), 3, 5)
		target("save, and the next edit", few.save, many.save, few.save, 10, 5)
		row("edit of the body, and the next status", ms(few.afterBody), ms(many.afterBody), "", "")
		target("the same for `evals/evals.json`; its target is from the body's time", few.afterBundled, many.afterBundled, many.afterBody, 2, 1)
		target("the same for `.claude/settings.json`", few.afterSettings, many.afterSettings, many.afterBody, 2, 1)
		row("memory once idle", few.idle, many.idle, "", "")
	}
}

func (b bench) figures(skills int) (f figures) {
	const source = ".claude/skills"
	dir := b.project(source, skills, 0)
	// Line 1 of each has a letter in the edited column.
	bundled, settings := filepath.Join(dir, source, skillName(5), "evals", "evals.json"), filepath.Join(dir, ".claude", "settings.json")
	write(bundled, "[\n{\"query\": \"Prepare report 5\", \"should_trigger\": true}\n]\n")
	write(settings, "{\"permissions\": {\"allow\": [\n\"Bash(python3 scripts/run.py *)\"\n]}}\n")
	defer func() { // the project is reused
		succeed(os.RemoveAll(filepath.Dir(bundled)))
		succeed(os.Remove(settings))
	}()
	time.Sleep(3 * time.Second) // the server looks twice at files that are newer
	f.start = b.start(dir, source)
	s, _ := b.open(dir, source)
	defer s.close()
	s.settle()
	f.idle = s.resident()
	var medians []time.Duration
	for range 5 {
		median, p99 := s.typing(inDescription)
		medians = append(medians, median)
		f.p99 = append(f.p99, p99)
	}
	f.median = percentile(medians, 50)
	f.save = s.saving()
	f.afterBody = s.statusAfterEdits(s.file, s.version, inBody)
	f.afterBundled = s.statusAfterEdits(s.openJSON(bundled), 1, 1)
	f.afterSettings = s.statusAfterEdits(s.openJSON(settings), 1, 1)
	return f
}

func (s *session) openJSON(path string) uri.URI {
	document := object{"uri": uri.File(path), "version": 1, "languageId": "json", "text": string(must(os.ReadFile(path)))}
	succeed(s.conn.Notify(context.Background(), "textDocument/didOpen", object{"textDocument": document}))
	return uri.File(path)
}

// statusAfterEdits returns the median time from an edit of an open file, which has a version, to the status of the open skill.
func (s *session) statusAfterEdits(file uri.URI, version, line int) time.Duration {
	s.settle()
	var times []time.Duration
	for range 21 {
		time.Sleep(100 * time.Millisecond)
		version++
		start := time.Now()
		s.change(file, version, line)
		s.ask("skillsp/status", object{"uri": s.file})
		times = append(times, time.Since(start))
	}
	return percentile(times, 50)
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
