package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"skillsp/cli/internal/publish"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/save"
	"skillsp/schema/catalog"
)

func (a *app) catalogCommand() *cobra.Command {
	var onlyCheck bool
	var allowed []string
	cmd := &cobra.Command{
		Use: "catalog DIR", Short: "Write OpenCode's index.json for the skills in a folder", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.catalog(args[0], onlyCheck, allowed) },
	}
	cmd.Flags().BoolVar(&onlyCheck, "check", false, "write nothing, and fail if the index is out of date")
	addAllowKeyFlag(cmd, &allowed)
	return cmd
}

func (a *app) catalog(dir string, onlyCheck bool, allowedNames []string) error {
	snapshot, paths, err := a.open([]string{dir})
	if err != nil {
		return err
	}
	allowed, err := a.allowedFiles(snapshot.View, paths[0], allowedNames)
	if err != nil {
		return err
	}
	index, err := publish.Catalog(snapshot, paths[0], allowed)
	if err != nil {
		return message.Errorf("cannot list %s: %w", dir, err)
	}
	a.printNotes(index.LeftOut, slices.Concat(index.Warnings, index.Refusals))
	path := files.Child(paths[0], catalog.IndexName)
	name := terminal.Printable(a.out.PathOf(path))
	changes := message.Series(index.Changes)
	switch {
	case len(index.Refusals) > 0:
		return errFindings
	case len(index.Changes) == 0:
		a.out.Say(message.New("Up to date: %s, with %s.", name, message.Count(index.Skills, "skill")))
	case onlyCheck:
		a.out.Say(message.New("Out of date: %s, because %s. Run skillsp catalog without --check.", name, changes))
		return errFindings
	default:
		if err := save.File(path, index.Data); err != nil {
			return message.Errorf("cannot write %s: %w", name, err)
		}
		a.out.Say(message.New("Wrote %s: %s.", name, changes))
	}
	return nil
}
