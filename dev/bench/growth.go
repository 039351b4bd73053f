package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	fewest = 2                     // the smallest number of a thing; a command's cost with so few counts as its start-up
	noise  = 10 * time.Millisecond // a smaller difference between two runs says nothing
)

// growth runs each command on N and on 10 N of each thing that affects it.
func (b bench) growth() {
	// With skillsp's own settings a small heap is never collected, so only the run on 10 N would include that time.
	b.env = []string{"GOGC=100"}
	head("Many", "Command", "N", "Start-up", "At N", "At 10 N", "Time", "Memory")
	picked := regexp.MustCompile(b.rows)
	for _, a := range axes() {
		a.n = cmp.Or(b.size, a.n)
		var dirs [3]string
		for _, command := range a.commands {
			if !picked.MatchString(a.name + ": " + command) {
				continue
			}
			var used [3]usage
			for i, n := range [...]int{fewest, a.n, 10 * a.n} {
				if dirs[i] == "" {
					dirs[i] = b.grown(a, n)
				}
				used[i] = b.run(command, dirs[i], n)
			}
			start, small, large := used[0], used[1], used[2]
			cell := func(u usage) string { return fmt.Sprintf("%s, %d MB", ms(u.cpu), u.mb) }
			times := (large.cpu - start.cpu).Seconds() / max(small.cpu-start.cpu, noise).Seconds()
			row(a.name, "`"+command+"`", fmt.Sprint(a.n), ms(start.cpu), cell(small), cell(large),
				fmt.Sprintf("×%.1f", times), fmt.Sprintf("×%.1f", float64(large.mb)/float64(small.mb)))
		}
	}
}

// grown returns a fresh repository with n of a thing, all changed since its commit.
func (b bench) grown(a axis, n int) string {
	dir := filepath.Join(b.work, "growth", fmt.Sprintf("%s-%d", strings.ReplaceAll(a.name, " ", "-"), n))
	succeed(os.RemoveAll(dir))
	a.lay(layout{dir, "old"}, n)
	b.commit(dir)
	a.lay(layout{dir, "new"}, n)
	return dir
}

func (b bench) run(command, dir string, n int) usage {
	j := job{dir: dir, args: append([]string{b.skillsp}, strings.Fields(command)...)}
	switch command {
	case matchLines:
		j.stdin = lines(n, "Prepare report %d for its owner\n")
	case rename, status, statusOfAll:
		return b.served(command, dir)
	}
	return b.once(j)
}

// served measures a request about a plugin's skill: a status from the server's start, a rename on an idle server.
func (b bench) served(command, dir string) usage {
	path := slices.Concat(must(filepath.Glob(dir+"/plugins/kit-1/skills/*/SKILL.md")), []string{dir + "/skills/task-1/SKILL.md"})[0]
	client := renamingClient()
	if command == statusOfAll {
		client["initializationOptions"] = object{"plugins": []string{"*"}}
	}
	s, _ := b.openFile(dir, path, client)
	defer s.close()
	method, params := "skillsp/status", object{"uri": s.file}
	var before time.Duration
	if command == rename {
		s.settle() // otherwise the time would include a part of the scan
		before = s.cpu()
		method, params = "textDocument/rename", s.atName()
	}
	s.ask(method, params)
	return usage{cpu: s.cpu() - before, mb: s.megabytes("VmHWM")}
}
