package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"skillsp/analysis/history"
	"skillsp/analysis/workspace"
	"skillsp/cli/internal/changes"
	"skillsp/cli/internal/compare"
	"skillsp/internal/message"
)

func (a *app) diffCommand() *cobra.Command {
	return a.withRuntimeFlags(&cobra.Command{
		Use: "diff BASE [HEAD]", Short: "Show what has changed for each runtime since a git revision, or between two",
		Example: "  skillsp diff main          from main to the work tree\n" +
			"  skillsp diff v1.0 v2.0     from one revision to another\n" +
			"  skillsp diff main...HEAD   from their merge base to HEAD",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) > 2 || slices.Contains(args, "") {
				return message.Errorf("name one or two git revisions, as in: skillsp diff main, or skillsp diff main...HEAD")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				return a.diff(args[0], "")
			}
			return a.diff(args[0], args[1])
		},
	}, "text", "json", "markdown")
}

func (a *app) diff(base, head string) error {
	a.noIgnores = true // A change must not be able to hide itself from its reviewer.
	withCatalogs := func(s *workspace.Snapshot) *workspace.Snapshot { return a.withCatalogs(s, nil) }
	ends, err := history.EndsOf(a.snapshot(nil), a.Dir, base, head, withCatalogs)
	if err != nil {
		return err
	}
	defer ends.Close()
	result := compare.Snapshots(ends.Before.Snapshot, ends.After, a.Dir)
	result.AddStillNamed(ends.After, a.Dir, ends.Before.Removed(ends.After, []string{a.Dir}))
	if err := ends.Err(); err != nil {
		return err
	}
	isEmpty := len(result.Tokens) == 0 && len(result.Changes) == 0
	if isEmpty && ends.Range.Head == "" {
		a.out.Warn(message.New("no skill in the current folder, now or at %s", base))
	} else if isEmpty {
		a.out.Warn(message.New("no skill in the current folder, at either end of %s", ends.Range.String()))
	}
	switch a.format {
	case "json":
		return changes.JSON(a.out, result)
	case "markdown":
		changes.Markdown(a.out, ends.Range, result)
	default:
		changes.Text(a.out, ends.Range, result)
	}
	return nil
}
