package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/analysis/workspace"
	"skillsp/schema/rule"
)

type checkFlags struct {
	fix, diff, strict, all bool
	stdinName              string
	since                  since
}

// checked is a workspace.Report with its findings placed.
type checked struct {
	counts               workspace.Counts
	excluded             int
	findings, suppressed []placedFinding
	old                  *oldFindings
}

func (c checked) plus(other checked) checked {
	return checked{c.counts.Plus(other.counts), c.excluded + other.excluded, append(c.findings, other.findings...), append(c.suppressed, other.suppressed...), c.old}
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
	cmd.Flags().BoolVar(&flags.all, "all", false, "on a terminal, print the hints too, and every repeat of a rule")
	cmd.Flags().BoolVar(&a.noIgnores, "no-ignores", false, "report what comments and .skillsp.yaml silence, lower or exclude")
	cmd.Flags().Var(&flags.since, "since", "report and fix only what is new since a git `revision`, such as origin/main")
	cmd.Flags().StringVar(&flags.stdinName, "stdin-filename", "", `the file that the path "-", standard input, stands for`)
	return a.judging(cmd, "text", "json", "sarif", "github")
}

func (a *app) check(args []string, flags checkFlags) error {
	if flags.diff && a.format != "text" {
		return errors.New("--diff prints a patch, so it takes no --format")
	}
	if a.noIgnores && (flags.fix || flags.diff) {
		return errors.New("what is suppressed or excluded is never fixed, so --no-ignores takes neither --fix nor --diff")
	}
	if len(args) == 0 {
		args = []string{"."}
	}
	args, err := a.takeStdin(args, flags)
	if err != nil {
		return err
	}
	a.once = !flags.fix && !flags.diff && flags.since == ""
	snapshot, paths, err := a.open(args)
	if err != nil {
		return err
	}
	packed := func(path string) bool { return isArchive(snapshot.View, path) }
	archives := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !packed(path) })
	paths = slices.DeleteFunc(slices.Clone(paths), packed)
	if snapshot, err = flags.since.narrow(snapshot, paths, archives); err != nil {
		return err
	}
	switch {
	case len(archives) > 0 && (flags.diff || flags.fix):
		return errors.New("an archive cannot be fixed; fix its folder, and pack it again")
	case flags.diff:
		a.printDiff(snapshot, paths)
	case flags.fix:
		snapshot, a.fixed = a.applyFixes(snapshot, paths), true
	}
	report := snapshot.Check(paths)
	for _, path := range report.Empty {
		a.warn("no skill in %s", a.show(path))
	}
	all := checked{report.Checked, report.Excluded, a.place(snapshot.View, report.Findings), a.place(snapshot.View, report.Suppressed), flags.since.leftOut(report)}
	for _, path := range archives {
		found, err := a.checkArchive(snapshot, path)
		if err != nil {
			return err
		}
		all = all.plus(found)
	}
	if !flags.diff {
		err = a.report(all, a.Terminal && !flags.all)
		a.printOld(all.old)
	}
	fails := func(f placedFinding) bool {
		return f.severity == rule.Error || flags.strict && f.severity == rule.Warning
	}
	if err == nil && slices.ContainsFunc(all.findings, fails) {
		return errFindings
	}
	return err
}

func (a *app) report(c checked, folds bool) error {
	switch a.format {
	case "json":
		return a.printJSON(struct {
			Skills     int             `json:"skills"`
			Checked    counts          `json:"checked"`
			Suppressed int             `json:"suppressed"`
			Excluded   int             `json:"excluded,omitempty"`
			Since      *oldFindings    `json:"since,omitempty"`
			Findings   []placedFinding `json:"findings"`
		}{c.counts.Skills, counts(c.counts), len(c.suppressed), c.excluded, c.old, c.findings})
	case "sarif":
		return a.printSARIF(slices.Concat(c.findings, c.suppressed))
	case "github":
		a.printAnnotations(c.findings)
	default:
		shown, rest := c.findings, []repeat(nil)
		if folds {
			shown, rest = fold(slices.DeleteFunc(slices.Clone(c.findings), isHint))
		}
		a.printEach(shown)
		a.printRepeats(rest)
		if len(shown) > 0 {
			a.printf("\n")
		}
		a.printTotals(c.counts, c.findings)
		if folds && slices.ContainsFunc(c.findings, isHint) {
			a.printf("--all prints the hints.\n")
		}
		a.printIgnored(c)
	}
	return nil
}
