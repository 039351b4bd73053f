// Command ecosystem runs builds of skillsp over whole published repositories. It
// compares two builds, and measures how many findings are true; see docs/precision.md.
// It knows skillsp only by the JSON that `check` prints.
package main

import (
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"
)

func main() {
	if command().Execute() != nil {
		os.Exit(1)
	}
}

// options are the flags of all commands.
type options struct {
	repos   []string
	cache   string
	labels  string
	least   severity
	timeout time.Duration
	sample  sampling
}

func command() *cobra.Command {
	o := options{least: warning}
	root := &cobra.Command{
		Use: "ecosystem", Short: "Run builds of skillsp over published repositories", SilenceUsage: true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	flags := root.PersistentFlags()
	flags.StringSliceVar(&o.repos, "repos", nil, "a folder of repositories, or a file with a git URL and a commit on each line; it repeats")
	flags.StringVar(&o.cache, "cache", filepath.Join(os.TempDir(), "skillsp-ecosystem"), "where the repositories of a list are kept")
	flags.StringVar(&o.labels, "labels", "", "the file of labels")
	flags.Var(&o.least, "severity", "leave out findings below this: error, warning, info or hint")
	flags.DurationVar(&o.timeout, "timeout", 5*time.Minute, "a check that takes longer counts as a crash")
	flags.Uint64Var(&o.sample.seed, "seed", 1, "the seed of the sample")
	flags.IntVar(&o.sample.perRepo, "each", 10, "how many findings of one rule the sample takes from one repository")
	root.AddCommand(
		&cobra.Command{Use: "diff OLD_BUILD NEW_BUILD", Short: "Print the findings that came and went", Args: cobra.ExactArgs(2), RunE: o.diff},
		&cobra.Command{Use: "sample BUILD", Short: "Print a worksheet of the sampled findings that have no label", Args: cobra.ExactArgs(1), RunE: o.worksheet},
		&cobra.Command{Use: "label WORKSHEET...", Short: "Keep the verdicts of filled-in worksheets", Args: cobra.MinimumNArgs(1), RunE: o.label},
		&cobra.Command{Use: "precision BUILD", Short: "Print how many findings are true, by rule and by repository",
			Args: cobra.ExactArgs(1), RunE: o.precision},
	)
	return root
}
