// Package cli has the commands, each in a file of its name. A command reads its
// flags, calls the layers below and prints the result. Only cli and the report
// formats in cli/internal print. They decide nothing about skills.
package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"skillsp/analysis/workspace"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/resolve"
)

// Process is the whole environment that a command may use.
type Process struct {
	Dir            string // the working directory
	CacheDir       string // skillsp's own cache folder, or "" if there is none
	Host           resolve.Host
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Terminal       bool // Stdout is a terminal
	StderrTerminal bool
}

func (p Process) writer() *terminal.Writer {
	return terminal.New(terminal.Options{
		Stdout: p.Stdout, Stderr: p.Stderr,
		Colour: p.Terminal && p.Host.Env["NO_COLOR"] == "" && p.Host.Env["TERM"] != "dumb",
		Paths:  terminal.Paths{Dir: p.Dir, Home: p.Host.Home},
	})
}

const (
	exitFindings = 1
	exitUsage    = 2

	exitInterrupted = 130 // the status that shells give for Ctrl-C
)

// errFindings ends a command with status 1. It is not printed, because the report already explains the failure.
var errFindings = errors.New("there are findings")

// errInterrupted ends a command after Ctrl-C. The command has reported the results that it had by then.
var errInterrupted = message.Errorf("interrupted")

// app is one run of a command.
type app struct {
	Process
	out       *terminal.Writer
	runtimes  []string
	command   string
	format    string
	noIgnores bool
	buffers   map[string]string // texts to use instead of the files on disk, by path
}

// Run executes a command line, and returns the exit status.
func Run(args []string, process Process) int {
	a := &app{Process: process, out: process.writer()}
	root := &cobra.Command{
		Use: "skillsp", Short: "Shows what each agent runtime will do with a skill",
		Version: a.Version, SilenceErrors: true, SilenceUsage: true,
	}
	root.AddCommand(
		a.checkCommand(),
		a.listCommand(),
		a.explainCommand(),
		a.summaryCommand(),
		a.installedCommand(),
		a.testCommand(),
		a.matchCommand(),
		a.auditCommand(),
		a.diffCommand(),
		a.newCommand(),
		a.renameCommand(),
		a.packCommand(),
		a.catalogCommand(),
		a.rulesCommand(),
		a.serveCommand(),
		a.versionCommand(),
	)
	root.SetArgs(append([]string{}, args...)) // For nil, cobra would use os.Args.
	root.SetOut(a.out)
	root.SetErr(a.Stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return message.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	err := root.Execute()
	if failed := a.out.Flush(); failed != nil {
		err = failed
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, errInterrupted):
		a.out.Warn(message.Of(err))
		return exitInterrupted
	default:
		a.out.Warn(message.Of(err))
		return exitUsage
	}
}

// open returns a snapshot for the paths on the command line, which must be readable.
func (a *app) open(args []string) (*workspace.Snapshot, []string, error) {
	var paths []string
	for _, arg := range args {
		paths = append(paths, a.Host.ActualCase(files.NewView(), a.out.Absolute(arg)))
	}
	snapshot := a.snapshot(paths)
	for i, path := range paths {
		if err := snapshot.View.Readable(path); err != nil {
			return nil, nil, message.Errorf("cannot read %s: %w", args[i], err)
		}
	}
	return a.withCatalogs(snapshot, paths), paths, nil
}

// snapshot returns a snapshot that has read nothing yet.
func (a *app) snapshot(paths []string) *workspace.Snapshot {
	options := workspace.Options{
		Host: a.Host, Runtimes: a.runtimes, Launch: a.Dir, Roots: paths, NoIgnores: a.noIgnores, Progress: a.progress(),
	}
	return workspace.New(options).WithBuffers(a.buffers)
}

// withCatalogs fetches the catalogs that affect the paths, if --online is given.
func (a *app) withCatalogs(snapshot *workspace.Snapshot, paths []string) *workspace.Snapshot {
	snapshot = snapshot.Online(context.Background(), paths)
	for _, remote := range snapshot.UnreachableCatalogs() {
		if a.command != "check" { // The command check reports this as a finding.
			a.out.Warn(message.New("the skills of %s are left out: %s", remote.URL, remote.Err))
		}
	}
	return snapshot
}

// survey returns each runtime's verdicts on the skills in the paths, and warns if there are none.
func (a *app) survey(snapshot *workspace.Snapshot, paths, args []string) []resolve.Survey {
	surveys := snapshot.Survey(paths)
	if len(surveys) == 0 {
		warning := message.New("no skill in %s", namedPaths(args))
		if len(args) == 0 && len(snapshot.Site(a.Dir).OnMachine()) > 0 {
			warning = message.New("%s; skillsp installed shows the skills on this machine", warning)
		}
		a.out.Warn(warning)
	}
	return surveys
}

// namedPaths lists the paths on the command line. Without any, a command reads the working directory.
func namedPaths(args []string) message.Message {
	if len(args) == 0 || len(args) == 1 && args[0] == "" {
		return message.Verbatim(".")
	}
	return message.Series(args)
}

// jsonTexts returns messages as strings for JSON, where an empty list must not be null.
func jsonTexts(messages []message.Message) []string {
	texts := make([]string, len(messages))
	for i, m := range messages {
		texts[i] = m.String()
	}
	return texts
}
