package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/analysis"
)

type checkFlags struct {
	fix, diff, strict bool
	stdinName         string
}

func (a *app) checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use: "check [PATH...]", Short: "Report what keeps skills from working as meant",
		RunE: func(_ *cobra.Command, args []string) error { return a.check(args, flags) },
	}
	cmd.Flags().BoolVar(&flags.fix, "fix", false, "apply the fixes that have one right answer, then report what is left")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "print what --fix would change, and change nothing")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	cmd.Flags().StringVar(&flags.stdinName, "stdin-filename", "", `the file that the path "-", standard input, stands for`)
	return a.judging(cmd, "text", "json", "sarif", "github")
}

func (a *app) check(args []string, flags checkFlags) error {
	if flags.diff && a.format != "text" {
		return errors.New("--diff prints a patch, so it takes no --format")
	}
	if len(args) == 0 {
		args = []string{"."}
	}
	args, err := a.takeStdin(args, flags)
	if err != nil {
		return err
	}
	snapshot, paths, err := a.open(args)
	if err != nil {
		return err
	}
	if flags.diff {
		a.printDiff(snapshot, paths)
	} else if flags.fix {
		snapshot = a.applyFixes(snapshot, paths)
	}
	report := snapshot.Check(paths)
	for _, path := range report.Empty {
		a.warn("no skill in %s", a.show(path))
	}
	switch placed := a.place(snapshot.View, report.Findings); {
	case flags.diff:
	case a.format == "json":
		err = a.printJSON(struct {
			Skills   int       `json:"skills"`
			Findings []finding `json:"findings"`
		}{report.Skills, placed})
	case a.format == "sarif":
		err = a.printSARIF(placed)
	case a.format == "github":
		a.printAnnotations(placed)
	default:
		a.printFindings(report.Skills, placed)
	}
	fails := func(f analysis.Finding) bool {
		return f.Severity == analysis.Error || flags.strict && f.Severity == analysis.Warning
	}
	if err == nil && slices.ContainsFunc(report.Findings, fails) {
		return errFindings
	}
	return err
}
