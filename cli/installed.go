package cli

import (
	"github.com/spf13/cobra"

	"skillsp/analysis/installed"
	"skillsp/cli/internal/inventory"
	"skillsp/internal/message"
)

func (a *app) installedCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use: "installed", Short: "Show what each runtime on this machine loads, what that costs, and the copies", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.installed(all) },
	}
	cmd.Flags().BoolVar(&all, "all", false, "print everything, not only what fits on one screen")
	return a.withRuntimeFlags(cmd, "text", "json")
}

func (a *app) installed(all bool) error {
	snapshot, _, err := a.open(nil)
	if err != nil {
		return err
	}
	found := installed.Take(snapshot, a.Dir, a.Host, a.runtimes)
	if len(found.Runtimes) == 0 && len(a.runtimes) > 0 {
		return message.Errorf("skills are not installed in a folder for %s: try skillsp list", message.Or(a.runtimes))
	}
	switch {
	case a.format == "json":
		return inventory.JSON(a.out, found)
	case all:
		inventory.Whole(a.out, found)
	default:
		inventory.Screen(a.out, found)
	}
	return nil
}
