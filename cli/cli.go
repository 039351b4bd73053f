// Package cli holds the commands and the report formats. It is the only
// package that prints, and it decides nothing about skills.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"skillsp/analysis/workspace"
	"skillsp/internal/files"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// Process is all that a command may know of the world.
type Process struct {
	Dir            string // the working directory
	CacheDir       string // skillsp's own; "" for none
	Host           resolve.Host
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Terminal       bool // Stdout is a terminal
	StderrTerminal bool
}

const (
	exitFindings = 1
	exitUsage    = 2

	exitInterrupted = 130 // as shells give for Ctrl-C
)

// errFindings ends a command whose report has said it all.
var errFindings = errors.New("there are findings")

// errInterrupted ends a command that has reported what it had when Ctrl-C came.
var errInterrupted = errors.New("interrupted")

// app is one run of a command.
type app struct {
	Process
	out       *bufio.Writer
	runtimes  []string
	command   string
	format    string
	noIgnores bool
	once      bool              // the files are judged only once
	fixed     bool              // --fix has had its turn, so it mends nothing that is left
	buffers   map[string]string // what stands in for files
}

// Run carries out a command line, and returns the exit status.
func Run(args []string, process Process) int {
	a := &app{Process: process, out: bufio.NewWriter(process.Stdout)}
	root := &cobra.Command{
		Use: "skillsp", Short: "Says what each agent runtime will do with a skill",
		Version: a.Version, SilenceErrors: true, SilenceUsage: true,
	}
	root.AddCommand(
		a.checkCommand(),
		a.listCommand(),
		a.explainCommand(),
		a.summaryCommand(),
		a.testCommand(),
		a.matchCommand(),
		a.auditCommand(),
		a.diffCommand(),
		a.newCommand(),
		a.packCommand(),
		a.catalogCommand(),
		a.rulesCommand(),
		a.serveCommand(),
		a.versionCommand(),
	)
	root.SetArgs(append([]string{}, args...)) // nil would stand for the process's own
	root.SetOut(a.out)
	root.SetErr(a.Stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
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
		a.warn("%s", err)
		return exitInterrupted
	default:
		a.warn("%s", err)
		return exitUsage
	}
}

// printf writes to the report. A failed write shows when the buffer is flushed.
func (a *app) printf(format string, args ...any) { _, _ = fmt.Fprintf(a.out, format, args...) }

func (a *app) warn(format string, args ...any) {
	_, _ = fmt.Fprintln(a.Stderr, "skillsp: "+text.PrintableLines(fmt.Sprintf(format, args...)))
}

func (a *app) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(a.Dir, path)
}

// open returns a snapshot for the paths on the command line, which must be readable.
func (a *app) open(args []string) (*workspace.Snapshot, []string, error) {
	var paths []string
	for _, arg := range args {
		paths = append(paths, a.Host.Spelled(files.NewView(), a.absolute(arg)))
	}
	snapshot := workspace.New(workspace.Options{Host: a.Host, Runtimes: a.runtimes, Launch: a.Dir, Roots: paths, NoIgnores: a.noIgnores, Once: a.once, Progress: a.progress()}).WithBuffers(a.buffers)
	for i, path := range paths {
		if err := snapshot.View.Readable(path); err != nil {
			return nil, nil, fmt.Errorf("cannot read %s: %w", args[i], err)
		}
	}
	snapshot = snapshot.Online(context.Background(), paths)
	for _, remote := range snapshot.Unreached() {
		if a.command != "check" { // which has a finding for it
			a.warn("the skills of %s are left out: %v", remote.URL, remote.Err)
		}
	}
	return snapshot, paths, nil
}

// show writes a path as every report does.
func (a *app) show(path string) string {
	if path == "" {
		return ""
	}
	return files.Show(a.Dir, path)
}

// brief is show for a table, where the home folder is "~".
func (a *app) brief(shown string) string {
	if rel, ok := files.Below(a.Host.Home, filepath.FromSlash(shown)); ok {
		return "~/" + rel
	}
	return shown
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		Run: func(*cobra.Command, []string) { a.printf("skillsp %s\n", a.Version) },
	}
}
