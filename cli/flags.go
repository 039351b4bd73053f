package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
)

// withRuntimeFlags adds the flags of a command that asks what the runtimes do with skills.
func (a *app) withRuntimeFlags(cmd *cobra.Command, formats ...string) *cobra.Command {
	flags := cmd.Flags()
	flags.StringSliceVar(&a.runtimes, "runtime", nil, a.out.Render(message.New("check for exactly these runtimes: %s", message.Or(resolve.Names()))))
	a.addFormatFlag(cmd, formats)
	a.addNoHomeFlag(cmd)
	flags.BoolVar(&a.Host.Online, "online", false, "fetch the HTTP catalogs that are named in the settings")
	flags.StringArrayVar(&a.Host.AddDirs, "add-dir", nil, "a folder that is passed to the runtime with its own --add-dir")
	flags.IntVar(&a.Host.Budget, "budget", 0, "the listing's budget, in each runtime's own unit")
	flags.IntVar(&a.Host.ContextWindow, "context-window", 0, "the model's context window in tokens, which determines the budget")
	completeFlag(cmd, "runtime", resolve.Names())
	cmd.PreRunE = func(*cobra.Command, []string) error {
		a.command = cmd.Name()
		for name, n := range map[string]int{"budget": a.Host.Budget, "context-window": a.Host.ContextWindow} {
			if flags.Changed(name) && n <= 0 {
				return message.Errorf("--%s must be greater than 0", name)
			}
		}
		for i, dir := range a.Host.AddDirs {
			a.Host.AddDirs[i] = a.out.Absolute(dir)
			if !files.NewView().IsFolder(a.Host.AddDirs[i]) {
				return message.Errorf("--add-dir %s is not a folder", dir)
			}
		}
		if err := a.checkFormat(formats); err != nil {
			return err
		}
		_, err := resolve.Named(a.runtimes)
		return err
	}
	return cmd
}

// addFormatFlag adds --format, with the first as its default.
func (a *app) addFormatFlag(cmd *cobra.Command, formats []string) {
	cmd.Flags().StringVar(&a.format, "format", formats[0], a.out.Render(message.New("print as %s", message.Or(formats))))
	completeFlag(cmd, "format", formats)
}

func (a *app) checkFormat(formats []string) error {
	if !slices.Contains(formats, a.format) {
		return message.Errorf("there is no format %q: choose %s", a.format, message.Or(formats))
	}
	return nil
}

func (a *app) addNoHomeFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.Host.NoHome, "no-home", false, "do not read the home and system folders")
}

// completeFlag makes the shell suggest the values of a flag.
func completeFlag(cmd *cobra.Command, flag string, values []string) {
	// This fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
