package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

type usage struct {
	time time.Duration
	cpu  time.Duration
	mb   int
}

func (u usage) String() string { return fmt.Sprintf("%s, %d MB", ms(u.time), u.mb) }

type job struct {
	dir   string
	args  []string
	stdin string

	mayRefuse bool // status 2 is an answer too
}

// once leaves the peak memory to GNU time: a child of this process would
// start with this one's.
func (b bench) once(j job) usage {
	report := filepath.Join(b.work, "usage")
	cmd := exec.Command("time", append([]string{"--quiet", "--format=%M", "--output=" + report}, j.args...)...)
	cmd.Dir, cmd.Env, cmd.Stdin = j.dir, b.environment(), strings.NewReader(j.stdin)
	start := time.Now()
	err := cmd.Run()
	status := cmd.ProcessState.ExitCode()
	answered := status == 1 || j.mayRefuse && status == 2 // 1 means that there are findings
	if err != nil && !answered {
		panic(fmt.Errorf("%v: %w", j, err))
	}
	elapsed := time.Since(start)
	kilobytes := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(report))))))
	return usage{elapsed, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), kilobytes / 1024}
}

// race runs the jobs in turn, and returns each one's median time and peak memory.
func (b bench) race(jobs ...job) []usage {
	const rounds = 5
	times, results := make([][]time.Duration, len(jobs)), make([]usage, len(jobs))
	for range rounds {
		for i, j := range jobs {
			u := b.once(j)
			times[i] = append(times[i], u.time)
			results[i] = usage{time: percentile(times[i], 50), mb: max(results[i].mb, u.mb)}
		}
	}
	return results
}
