package cli

import (
	"github.com/spf13/cobra"

	"skillsp/analysis/history"
	"skillsp/cli/internal/changes"
	"skillsp/cli/internal/compare"
	"skillsp/internal/message"
)

func (a *app) diffCommand() *cobra.Command {
	return a.withRuntimeFlags(&cobra.Command{
		Use: "diff BASE", Short: "Show what has changed for each runtime since a git revision",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return message.Errorf("name one git revision to compare with, as in: skillsp diff main")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error { return a.diff(args[0]) },
	}, "text", "json", "markdown")
}

func (a *app) diff(base string) error {
	a.noIgnores = true // A change must not be able to hide itself from its reviewer.
	after, _, err := a.open(nil)
	if err != nil {
		return err
	}
	before, err := history.At(after, a.Dir, base)
	if err != nil {
		return err
	}
	defer before.Close()
	result := compare.Snapshots(before.Snapshot, after, a.Dir)
	result.AddStillNamed(after, a.Dir, before.Removed(after, []string{a.Dir}))
	if err := before.Err(); err != nil {
		return err
	}
	if len(result.Tokens) == 0 && len(result.Changes) == 0 {
		a.out.Warn(message.New("no skill in the current folder, now or at %s", base))
	}
	switch a.format {
	case "json":
		return changes.JSON(a.out, result)
	case "markdown":
		changes.Markdown(a.out, base, result)
	default:
		changes.Text(a.out, base, result)
	}
	return nil
}
