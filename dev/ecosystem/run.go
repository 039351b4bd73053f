package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// run is what one build made of all the repositories.
type run struct {
	build    string
	findings []finding
	crashes  map[repo]error
	times    map[repo]time.Duration
}

// runBuilds checks each repository with each build in turn, so that a busy machine slows all alike.
func (o *options) runBuilds(ctx context.Context, repos []repo, builds ...string) ([]run, error) {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(home)
	runs, programs := make([]run, len(builds)), make([]string, len(builds))
	for i, build := range builds {
		runs[i] = run{build: build, crashes: map[repo]error{}, times: map[repo]time.Duration{}}
		programs[i], err = filepath.Abs(build)
		if err != nil {
			return nil, err
		}
		if _, err := exec.LookPath(programs[i]); err != nil {
			return nil, err
		}
	}
	for _, r := range repos {
		for i := range runs {
			start := time.Now()
			findings, err := o.check(ctx, programs[i], home, r)
			runs[i].times[r] = time.Since(start)
			if err != nil {
				runs[i].crashes[r] = err
			}
			runs[i].findings = append(runs[i].findings, findings...)
		}
	}
	return runs, nil
}

// check runs one build in one repository. An error means that it crashed.
func (o *options) check(ctx context.Context, program, home string, r repo) ([]finding, error) {
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "check", "--no-home", "--format", "json")
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = r.dir, &stderr, time.Second
	cmd.Env = []string{"HOME=" + home, "USERPROFILE=" + home, "PATH=" + os.Getenv("PATH")}
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, fmt.Errorf("no answer in %v", o.timeout)
	}
	// Status 1 only says that there are errors among the findings.
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		return nil, fmt.Errorf("%w: %s", err, text.Excerpt(stderr.String()))
	}
	var report struct{ Findings []finding }
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, fmt.Errorf("its report is not JSON: %w", err)
	}
	for i, f := range report.Findings {
		if f.Rule == "check-failed" {
			return nil, fmt.Errorf("%s: %s", f.Path, f.Message)
		}
		report.Findings[i].repo = r
	}
	return slices.DeleteFunc(report.Findings, func(f finding) bool { return f.Severity > o.least }), nil
}

// summarize prints each build's time and crashes. It returns an error if there was a crash.
func summarize(w io.Writer, repos []repo, runs []run) (err error) {
	for _, run := range runs {
		var total time.Duration
		slowest := repos[0]
		for _, r := range repos {
			total += run.times[r]
			if run.times[r] > run.times[slowest] {
				slowest = r
			}
		}
		fmt.Fprintf(w, "%s: %s in %.2f s; the slowest was %s, %.2f s\n",
			run.build, message.Count(len(run.findings), "finding"), total.Seconds(), slowest.name, run.times[slowest].Seconds())
		for _, r := range repos {
			if crash := run.crashes[r]; crash != nil {
				fmt.Fprintf(w, "  CRASHED in %s: %s\n", r.name, text.Printable(crash.Error()))
				err = errors.New("a build crashed")
			}
		}
	}
	return err
}

// survey is all that a command starts from.
type survey struct {
	repos  []repo
	runs   []run
	labels labels
}

func (o *options) survey(ctx context.Context, builds []string) (s survey, err error) {
	s.labels, err = readLabels(o.labels)
	if err != nil {
		return s, err
	}
	s.repos, err = o.repositories(ctx)
	if err != nil {
		return s, err
	}
	s.runs, err = o.runBuilds(ctx, s.repos, builds...)
	return s, err
}
