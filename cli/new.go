package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/analysis/scaffold"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/save"
	"skillsp/internal/text"
	"skillsp/resolve"
)

func (a *app) newCommand() *cobra.Command {
	var request scaffold.Request
	var plugin bool
	var named []string
	cmd := &cobra.Command{
		Use:   "new NAME (--runtime RUNTIME | --plugin [--runtime RUNTIME,...]) --description TEXT",
		Short: "Create a skill in a runtime's project folder, or a plugin", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			request.Name, request.Runtime = args[0], strings.Join(named, ",")
			switch {
			case plugin:
				return a.createPlugin(request)
			case request.Runtime == "":
				return message.Errorf("name a runtime with --runtime, or ask for a plugin with --plugin")
			case len(named) > 1:
				return message.Errorf("a skill goes into one runtime's folder: name one runtime, or add --plugin")
			default:
				return a.create(request, scaffold.Plan)
			}
		},
	}
	runtimes := slices.DeleteFunc(resolve.Names(), func(name string) bool { return name == "all" })
	flags := cmd.Flags()
	flags.StringSliceVar(&named, "runtime", nil, a.out.Render(message.New("%s; a plugin may have several", message.Or(runtimes))))
	flags.StringVar(&request.Description, "description", "", "what the skill does, and when to use it")
	flags.StringVar(&request.Kind, "kind", "", "for Nexent, the outline: agent, the default, or tool")
	flags.StringArrayVar(&request.Parameters, "param", nil, "for Nexent, a parameter as name:type; can be repeated")
	flags.StringVar(&request.Language, "lang", "", "the language of the template: en, the default, or zh")
	flags.BoolVar(&plugin, "plugin", false, "create the folder NAME: a plugin with one skill, and each runtime's manifest")
	a.addNoHomeFlag(cmd)
	_ = cmd.MarkFlagRequired("description") // This fails only for an unknown flag.
	completeFlag(cmd, "runtime", runtimes)
	completeFlag(cmd, "kind", scaffold.Kinds())
	completeFlag(cmd, "lang", scaffold.Languages())
	return cmd
}

func (a *app) createPlugin(request scaffold.Request) error {
	if err := a.create(request, scaffold.PlanPlugin); err != nil {
		return err
	}
	runtimes, err := scaffold.PluginRuntimes(request)
	for _, r := range runtimes {
		a.out.Warn(message.New("to use it in %s: %s", r.Title, r.Package().Install(request.Name)))
	}
	return err
}

func (a *app) create(request scaffold.Request, plan func(*workspace.Snapshot, string, scaffold.Request) (scaffold.Folder, error)) error {
	snapshot := workspace.New(workspace.Options{Host: a.Host, Launch: a.Dir, Roots: []string{a.Dir}})
	folder, err := plan(snapshot, resolve.LaunchFor(snapshot.View, a.Dir), request)
	if err == nil {
		err = save.Folder(folder.Dir, folder.Texts())
	}
	if err != nil {
		return message.Errorf("cannot create %s: %w", text.Excerpt(request.Name), err)
	}
	for _, create := range folder.Files {
		a.out.Printf("%s\n", text.Printable(a.out.Show(create.Path)))
	}
	for _, f := range snapshot.Forget().Findings(folder.Files[0].Path) {
		a.out.Warn(f.Message)
	}
	return nil
}
