package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/cli/internal/publish"
	"skillsp/internal/files"
	"skillsp/internal/save"
	"skillsp/internal/text"
	"skillsp/schema/catalog"
)

func (a *app) catalogCommand() *cobra.Command {
	var onlyCheck bool
	var allowed []string
	cmd := &cobra.Command{
		Use: "catalog DIR", Short: "Write OpenCode's index.json for the skills in a folder", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.catalog(args[0], onlyCheck, allowed) },
	}
	cmd.Flags().BoolVar(&onlyCheck, "check", false, "write nothing, and fail if the index is stale")
	offerAllowKey(cmd, &allowed)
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
		return fmt.Errorf("cannot list %s: %w", dir, err)
	}
	a.printNotes(index.LeftOut, slices.Concat(index.Cautions, index.Refusals))
	path := files.Child(paths[0], catalog.IndexName)
	name, changes := text.Printable(a.show(path)), text.Printable(strings.Join(index.Changes, ", "))
	switch {
	case len(index.Refusals) > 0:
		return errFindings
	case len(index.Changes) == 0:
		a.printf("Current: %s, with %s.\n", name, text.Count(index.Skills, "skill"))
	case onlyCheck:
		a.printf("Stale: %s, as %s. Run skillsp catalog without --check.\n", name, changes)
		return errFindings
	default:
		if err := save.File(path, index.Data); err != nil {
			return fmt.Errorf("cannot write %s: %w", name, err)
		}
		a.printf("Wrote %s: %s.\n", name, changes)
	}
	return nil
}
