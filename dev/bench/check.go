package main

import (
	"fmt"
	"slices"
)

// program is a checker with the arguments that check the current folder.
type program struct {
	name string
	args []string
}

// programs returns the builds of skillsp with a command, and then those of the peers whose binary was given.
func (b bench) programs(command string, peers ...program) (all []program) {
	for _, build := range b.builds() {
		all = append(all, program{build.name, []string{build.skillsp, command}})
	}
	return append(all, slices.DeleteFunc(peers, func(p program) bool { return p.args[0] == "" })...)
}

func (b bench) agnixProgram() program { return program{"agnix", []string{b.agnix, "."}} }

func (b bench) ours(dir string) job { return job{dir: dir, args: []string{b.skillsp, "check"}} }

func (b bench) check() {
	all := b.programs("check", program{"skill-check", []string{b.skillCheck, "check", ".", "--no-security-scan"}}, b.agnixProgram())
	names := []string{"`check`"}
	for _, p := range all {
		names = append(names, p.name)
	}
	head(names...)
	compare := func(label, dir string, programs []program) {
		var jobs []job
		for _, p := range programs {
			jobs = append(jobs, job{dir: dir, args: p.args})
		}
		cells := make([]string, len(names))
		cells[0] = label
		results := b.race(jobs...)
		for i, u := range results {
			cells[i+1] = u.String()
			if i > 0 {
				cells[i+1] += fmt.Sprintf(" (×%.1f)", u.time.Seconds()/results[0].time.Seconds())
			}
		}
		row(cells...)
	}
	sources := []string{"skills", ".claude/skills"}
	for _, source := range sources {
		compare("1,000 skills in `"+source+"`", b.project(source, 1000, 0), all)
	}
	for _, source := range sources {
		compare("10,000 skills in `"+source+"`", b.project(source, 10_000, 0), b.programs("check"))
	}
	compare("start-up (`version`)", b.work, b.programs("version"))
}
