package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"skillsp/analysis/trigger"
	"skillsp/cli/internal/results"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

const maxRuns = 100

func (a *app) testCommand() *cobra.Command {
	var (
		model trigger.Options
		body  string
		all   bool
	)
	cmd := a.withRuntimeFlags(&cobra.Command{
		Use: "test [PATH...]", Short: "Test whether the requests in each skill's evals files choose that skill",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkModelFlags(cmd, model); err != nil {
				return err
			}
			if cmd.Flags().Changed("body") {
				var err error
				if model.Body, err = trigger.ParseBody(body, message.Verbatim("--body")); err != nil {
					return err
				}
			}
			return a.test(args, model, a.Terminal && !all)
		},
	}, "text", "json", "junit")
	flags := cmd.Flags()
	flags.StringVar(&model.Model, "model", "", "the model to ask; without one, requests are ranked by word overlap")
	flags.StringVar(&model.Endpoint, "endpoint", "",
		a.out.Render(message.New("the model's OpenAI-compatible server, such as http://localhost:11434/v1; a key is read from %s", trigger.KeyVariable)))
	flags.StringVar(&body, "body", "", `further fields for each request to the model, as a JSON object such as {"reasoning_effort": "none"}`)
	flags.BoolVar(&all, "all", false, "on a terminal, print every request of a long run")
	flags.IntVar(&model.Runs, "runs", trigger.DefaultRuns, "how many times to ask each request; more than half of the answers must be right")
	flags.IntVar(&model.Jobs, "jobs", trigger.DefaultJobs, "how many calls to make at once")
	flags.DurationVar(&model.Timeout, "timeout", trigger.DefaultTimeout, "how long to wait for one answer")
	flags.BoolVar(&model.IgnoreCache, "no-cache", false, "ask again instead of using cached answers")
	return cmd
}

func checkModelFlags(cmd *cobra.Command, model trigger.Options) error {
	// An empty value is most likely an unset variable in CI, where the offline test would then run instead, and pass.
	named := slices.ContainsFunc([]string{"model", "endpoint", "runs", "body"}, cmd.Flags().Changed)
	switch {
	case named && (model.Model == "" || model.Endpoint == ""):
		return message.Errorf("to ask a model, give both --model and --endpoint, such as --model qwen3 --endpoint http://localhost:11434/v1")
	case model.Runs < 1 || model.Runs > maxRuns:
		return message.Errorf("--runs must be from 1 to %d", maxRuns)
	case model.Jobs < 1:
		return message.Errorf("--jobs must be greater than 0")
	case model.Timeout <= 0:
		return message.Errorf("--timeout must be greater than 0")
	default:
		return nil
	}
}

func (a *app) test(args []string, model trigger.Options, fold bool) error {
	snapshot, paths, err := a.open(args)
	if err != nil {
		return err
	}
	suite := trigger.Find(snapshot, a.Dir, paths)
	report := results.Report{Tests: suite.Tests, Unread: results.UnreadIn(snapshot.View, suite.Broken), Model: model.Model}
	if model.Model != "" {
		report.Tally, report.Stopped = a.askModel(suite.Tests, model)
	}
	switch a.format {
	case "json":
		err = results.JSON(a.out, report)
	case "junit":
		err = results.JUnit(a.out, report)
	default:
		results.Text(a.out, report, fold)
	}
	err = cmp.Or(err, a.out.Flush())
	results.WarnUnread(a.out, report, fold)
	if len(suite.Tests) == 0 && len(suite.Broken) == 0 {
		a.out.Warn(message.New(`no requests in %s: put [{"query": "…", "should_trigger": true}] into evals/trigger.json next to a SKILL.md`,
			namedPaths(args)))
	}
	if trigger.NeverCalled(suite.Tests) {
		a.out.Warn(message.New("%s called no skill in any reply; check that it supports tools", model.Model))
	}
	return cmp.Or(err, testError(report))
}

func (a *app) askModel(tests []trigger.Test, model trigger.Options) (trigger.Tally, error) {
	model.Key = a.Host.Env[trigger.KeyVariable]
	if a.CacheDir != "" {
		model.CacheDir = filepath.Join(a.CacheDir, "answers")
	}
	if a.showsProgress() {
		model.Progress = func(done, all int) {
			a.out.Progress(message.New("Asking the model: %s of %s", message.Number(done), message.Number(all)))
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	tally, err := trigger.Run(ctx, tests, model)
	if model.Progress != nil {
		a.out.EraseProgress()
	}
	if tally.Unsaved != nil {
		a.out.Warn(message.New("the answers are not cached: %s", tally.Unsaved))
	}
	if errors.Is(err, context.Canceled) {
		err = errInterrupted
	}
	return tally, err
}

// testError decides the exit status. A failure of the endpoint takes precedence over a failed test.
func testError(r results.Report) error {
	if r.Stopped != nil {
		return r.Stopped
	}
	for _, t := range r.Tests {
		if t.Err != nil {
			return message.Errorf("for %s, %w", text.Quote(t.Request.Text), t.Err)
		}
	}
	if r.Count(trigger.Failed) > 0 {
		return errFindings
	}
	return nil
}
