package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/analysis"
	"skillsp/internal/archive"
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
	isArchive := func(path string) bool { return archive.Is(path) && snapshot.View.IsFile(path) }
	archives := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isArchive(path) })
	paths = slices.DeleteFunc(slices.Clone(paths), isArchive)
	switch {
	case len(archives) > 0 && (flags.diff || flags.fix):
		return errors.New("an archive cannot be fixed; fix its folder, and pack it again")
	case flags.diff:
		a.printDiff(snapshot, paths)
	case flags.fix:
		snapshot = a.applyFixes(snapshot, paths)
	}
	report := snapshot.Check(paths)
	for _, path := range report.Empty {
		a.warn("no skill in %s", a.show(path))
	}
	placed := a.place(snapshot.View, report.Findings)
	for _, path := range archives {
		skills, found, err := a.checkArchive(snapshot, path)
		if err != nil {
			return err
		}
		report.Skills, placed = report.Skills+skills, append(placed, found...)
	}
	if !flags.diff {
		err = a.report(report.Skills, placed)
	}
	fails := func(f finding) bool {
		return f.severity == analysis.Error || flags.strict && f.severity == analysis.Warning
	}
	if err == nil && slices.ContainsFunc(placed, fails) {
		return errFindings
	}
	return err
}

func (a *app) report(skills int, findings []finding) error {
	switch a.format {
	case "json":
		return a.printJSON(struct {
			Skills   int       `json:"skills"`
			Findings []finding `json:"findings"`
		}{skills, findings})
	case "sarif":
		return a.printSARIF(findings)
	case "github":
		a.printAnnotations(findings)
	default:
		a.printFindings(skills, findings)
	}
	return nil
}
