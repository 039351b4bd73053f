package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/internal/change"
	"skillsp/internal/scaffold"
	"skillsp/internal/text"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

func (a *app) newCommand() *cobra.Command {
	var request scaffold.Request
	cmd := &cobra.Command{
		Use: "new NAME --runtime RUNTIME --description TEXT", Short: "Create a skill in a runtime's project folder", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			request.Name = args[0]
			return a.create(request)
		},
	}
	runtimes := slices.DeleteFunc(resolve.Names(), func(name string) bool { return name == "all" })
	flags := cmd.Flags()
	flags.StringVar(&request.Runtime, "runtime", "", text.Join(runtimes, "or"))
	flags.StringVar(&request.Description, "description", "", "what the skill does, and when to use it")
	flags.StringVar(&request.Kind, "kind", "", "for Nexent, the outline: agent, the default, or tool")
	flags.StringArrayVar(&request.Parameters, "param", nil, "for Nexent, a parameter as name:type; it repeats")
	a.offerNoHome(cmd)
	_, _ = cmd.MarkFlagRequired("runtime"), cmd.MarkFlagRequired("description") // they fail only for an unknown flag
	completes(cmd, "runtime", runtimes)
	completes(cmd, "kind", scaffold.Kinds())
	return cmd
}

func (a *app) create(request scaffold.Request) error {
	snapshot := workspace.New(workspace.Options{Host: a.Host, Launch: a.Dir, Roots: []string{a.Dir}})
	creates, err := scaffold.Plan(snapshot, resolve.LaunchFor(snapshot.View, a.Dir), request)
	if err == nil {
		err = writeFolder(creates)
	}
	if err != nil {
		return fmt.Errorf("cannot create %s: %w", text.Excerpt(request.Name), err)
	}
	for _, create := range creates {
		a.printf("%s\n", text.Printable(a.show(create.Path)))
	}
	for _, f := range snapshot.Forget().Findings(creates[0].Path) {
		a.warn("%s", f.Message)
	}
	return nil
}

// writeFolder makes the folder of the first file, and removes it again if a file fails.
func writeFolder(creates []change.Create) error {
	dir := filepath.Dir(creates[0].Path)
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	for _, create := range creates {
		if err := errors.Join(os.MkdirAll(filepath.Dir(create.Path), 0o777), os.WriteFile(create.Path, []byte(create.Text), 0o666)); err != nil {
			return errors.Join(err, os.RemoveAll(dir))
		}
	}
	return nil
}
