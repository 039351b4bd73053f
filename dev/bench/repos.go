package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// published compares the checkers on whole published repositories.
func (b bench) published() {
	if b.repos == "" {
		return
	}
	succeed(os.MkdirAll(b.work, 0o750))
	programs := b.programs("check", b.agnixProgram())
	totals, ratios := make([]usage, len(programs)), make([][]float64, len(programs))
	for _, entry := range must(os.ReadDir(b.repos)) {
		dir := filepath.Join(b.repos, entry.Name())
		if info, err := os.Stat(dir); err != nil || !info.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		var jobs []job
		for _, p := range programs {
			jobs = append(jobs, job{dir: dir, args: p.args, mayRefuse: true})
		}
		results := b.race(jobs...)
		for i, u := range results {
			totals[i] = usage{time: totals[i].time + u.time, mb: max(totals[i].mb, u.mb)}
			ratios[i] = append(ratios[i], u.time.Seconds()/results[0].time.Seconds())
		}
	}
	if len(ratios[0]) == 0 {
		panic("no repository in " + b.repos)
	}
	head(fmt.Sprintf("`check` in %d published repositories", len(ratios[0])), "Total time", "Ratio of the totals", "Median ratio", "Highest peak memory")
	for i, p := range programs {
		row(p.name, totals[i].time.Round(10*time.Millisecond).String(), fmt.Sprintf("×%.1f", totals[i].time.Seconds()/totals[0].time.Seconds()),
			fmt.Sprintf("×%.1f", percentile(ratios[i], 50)), fmt.Sprint(totals[i].mb, " MB"))
	}
}
