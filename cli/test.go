package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"skillsp/analysis/trigger"
	"skillsp/internal/group"
	"skillsp/internal/text"
)

const maxRuns = 100

func (a *app) testCommand() *cobra.Command {
	var model trigger.Options
	cmd := a.judging(&cobra.Command{
		Use: "test [PATH...]", Short: "Run the requests in each skill's evals folder: do they choose it?",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkModelFlags(cmd, model); err != nil {
				return err
			}
			return a.test(args, model)
		},
	}, "text", "json", "junit")
	flags := cmd.Flags()
	flags.StringVar(&model.Model, "model", "", "the model to ask; without one, requests are ranked by word overlap")
	flags.StringVar(&model.Endpoint, "endpoint", "", "the model's OpenAI-compatible server, such as http://localhost:11434/v1; a key is read from "+trigger.KeyVariable)
	flags.IntVar(&model.Runs, "runs", trigger.DefaultRuns, "how often to ask each request; more than half have to go right")
	flags.IntVar(&model.Jobs, "jobs", trigger.DefaultJobs, "how many calls to make at once")
	flags.DurationVar(&model.Timeout, "timeout", trigger.DefaultTimeout, "how long to wait for one answer")
	flags.BoolVar(&model.Fresh, "no-cache", false, "ask again what was answered before")
	return cmd
}

func checkModelFlags(cmd *cobra.Command, model trigger.Options) error {
	// An empty value is most likely an unset variable in CI, where the offline test would pass in its place.
	named := slices.ContainsFunc([]string{"model", "endpoint", "runs"}, cmd.Flags().Changed)
	switch {
	case named && (model.Model == "" || model.Endpoint == ""):
		return errors.New("to ask a model, give both --model and --endpoint, such as --model qwen3 --endpoint http://localhost:11434/v1")
	case model.Runs < 1 || model.Runs > maxRuns:
		return fmt.Errorf("--runs has to be from 1 to %d", maxRuns)
	case model.Jobs < 1:
		return errors.New("--jobs has to be above 0")
	case model.Timeout <= 0:
		return errors.New("--timeout has to be above 0")
	default:
		return nil
	}
}

func (a *app) test(args []string, model trigger.Options) error {
	snapshot, paths, err := a.open(args)
	if err != nil {
		return err
	}
	suite := trigger.Find(snapshot, a.Dir, paths)
	for _, b := range suite.Broken {
		at := text.NewMapper(snapshot.View.Read(b.Path).Text, text.CodePoints).Position(b.Problem.Span.Start)
		a.warn("%s:%d: requests are left out: %s", text.Printable(a.show(b.Path)), at.Line+1, b.Problem.Cause)
	}
	if len(suite.Tests) == 0 && len(suite.Broken) == 0 {
		a.warn(`no requests in %s: put [{"query": "…", "should_trigger": true}] into evals/trigger.json beside a SKILL.md`, cmp.Or(strings.Join(args, ", "), "."))
	}
	report := testReport{tests: suite.Tests, model: model.Model}
	if model.Model != "" {
		report.tally, report.stopped = a.askModel(suite.Tests, model)
	}
	switch a.format {
	case "json":
		err = a.printTestJSON(report)
	case "junit":
		err = a.printJUnit(report)
	default:
		a.printTests(report)
	}
	if err = cmp.Or(err, a.out.Flush()); trigger.NeverCalled(suite.Tests) {
		a.warn("%s called no skill in any reply; check that it supports tools", model.Model)
	}
	return cmp.Or(err, report.err())
}

func (a *app) askModel(tests []trigger.Test, model trigger.Options) (trigger.Tally, error) {
	model.Key = a.Host.Env[trigger.KeyVariable]
	if a.CacheDir != "" {
		model.CacheDir = filepath.Join(a.CacheDir, "answers")
	}
	if a.showsProgress() {
		model.Progress = func(done, all int) {
			_, _ = fmt.Fprintf(a.Stderr, "\rAsking the model: %s of %s", text.Number(done), text.Number(all))
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	tally, err := trigger.Run(ctx, tests, model)
	if model.Progress != nil {
		_, _ = fmt.Fprint(a.Stderr, eraseLine)
	}
	if tally.Unsaved != nil {
		a.warn("the answers are not cached: %v", tally.Unsaved)
	}
	if errors.Is(err, context.Canceled) {
		err = errInterrupted
	}
	return tally, err
}

// testReport is what the three formats print.
type testReport struct {
	tests   []trigger.Test
	model   string // "" offline
	tally   trigger.Tally
	stopped error // why some requests were not asked
}

func (r testReport) count(outcome trigger.Outcome) (n int) {
	for _, t := range r.tests {
		if t.Outcome() == outcome {
			n++
		}
	}
	return n
}

// err gives the exit status, in which a failed endpoint outweighs a failed test.
func (r testReport) err() error {
	if r.stopped != nil {
		return r.stopped
	}
	if i := slices.IndexFunc(r.tests, func(t trigger.Test) bool { return t.Err != nil }); i >= 0 {
		return fmt.Errorf("for %s, %w", text.Quote(r.tests[i].Request.Text), r.tests[i].Err)
	}
	if r.count(trigger.Failed) > 0 {
		return errFindings
	}
	return nil
}

// bySkill splits the tests into those of one skill under one runtime.
func (r testReport) bySkill() [][]trigger.Test {
	return group.Adjacent(r.tests, func(a, b trigger.Test) bool { return a.Path == b.Path && a.Runtime == b.Runtime })
}
