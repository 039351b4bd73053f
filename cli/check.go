package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/analysis/workspace"
	"skillsp/cli/internal/findings"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/schema/rule"
)

var errDiffWithFormat = message.Errorf("--diff prints a patch, so it cannot be used with --format")

type checkFlags struct {
	fix, diff, strict, all bool
	unsafe                 bool
	rules                  []string
	stdinName              string
	since                  since
}

func (a *app) checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use: "check [PATH...]", Short: "Report problems that stop skills from working as intended",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.validateRules(cmd.Flags().Changed("rule")); err != nil {
				return err
			}
			return a.check(args, flags)
		},
	}
	cmd.Flags().BoolVar(&flags.fix, "fix", false, "apply the fixes that have one right answer, then report the remaining findings")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "print what --fix would change, and change nothing")
	cmd.Flags().StringSliceVar(&flags.rules, "rule", nil, "report and fix only the rules with these `names`")
	completeFlag(cmd, "rule", rule.Names())
	cmd.Flags().BoolVar(&flags.unsafe, "unsafe-fixes", false, "with --rule, --fix and --diff also apply the best guesses, which may change meaning")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&flags.all, "all", false, "on a terminal, print the hints too, and every repeat of a rule")
	cmd.Flags().BoolVar(&a.noIgnores, "no-ignores", false, "also report what comments and .skillsp.yaml silence, lower or exclude")
	cmd.Flags().Var(&flags.since, "since", "report and fix only what is new since a git `revision`, such as origin/main")
	cmd.Flags().StringVar(&flags.stdinName, "stdin-filename", "", `the path of the file whose text is on standard input ("-")`)
	return a.withRuntimeFlags(cmd, "text", "json", "sarif", "github")
}

// validateRules checks --rule and --unsafe-fixes. An empty --rule, which an unset variable in CI would give, is an error.
func (f checkFlags) validateRules(given bool) error {
	for _, name := range f.rules {
		if !rule.Exists(name) {
			return unknownRule(name)
		}
	}
	switch {
	case given && len(f.rules) == 0:
		return message.Errorf("--rule needs a name: skillsp rules lists them all")
	case f.unsafe && !given:
		return message.Errorf("--unsafe-fixes may change meaning, so it needs --rule NAME; skillsp check says which rules have such fixes")
	case f.unsafe && !f.fix && !f.diff:
		return message.Errorf("--unsafe-fixes needs --fix, or --diff for a preview")
	default:
		return nil
	}
}

func (a *app) check(args []string, flags checkFlags) error {
	if flags.diff && a.format != "text" {
		return errDiffWithFormat
	}
	if a.noIgnores && (flags.fix || flags.diff) {
		return message.Errorf("suppressed and excluded findings are never fixed, so --no-ignores cannot be used with --fix or --diff")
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
	packed := func(path string) bool { return isArchive(snapshot.View, path) }
	archives := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !packed(path) })
	paths = slices.DeleteFunc(slices.Clone(paths), packed)
	snapshot, err = flags.since.narrow(snapshot, paths, archives)
	if err != nil {
		return err
	}
	if flags.rules != nil {
		snapshot = snapshot.WithRules(flags.rules)
	}
	switch {
	case len(archives) > 0 && (flags.diff || flags.fix):
		return message.Errorf("an archive cannot be fixed; fix its folder, and pack it again")
	case flags.diff:
		a.printDiff(snapshot.View, a.fixes(snapshot, paths, flags.unsafe))
	case flags.fix:
		snapshot = a.applyFixes(snapshot, a.fixes(snapshot, paths, flags.unsafe))
	}
	report, err := a.collectFindings(snapshot, paths, archives, flags.since)
	if err != nil {
		return err
	}
	if !flags.diff {
		err = a.printFindings(report, flags)
	}
	fails := func(f findings.Finding) bool {
		return f.Severity == rule.Error || flags.strict && f.Severity == rule.Warning
	}
	if err == nil && slices.ContainsFunc(report.Findings, fails) {
		return errFindings
	}
	return err
}

func (a *app) collectFindings(snapshot *workspace.Snapshot, paths, archives []string, revision since) (findings.Report, error) {
	checked := snapshot.Check(paths)
	for _, path := range checked.Empty {
		a.out.Warn(message.New("no skill in %s", a.out.PathOf(path)))
	}
	for _, name := range checked.Incomplete {
		a.out.Warn(message.New("findings may be missing; --rule %s shows why", name))
	}
	report := findings.Report{
		Checked:    checked.Checked,
		Excluded:   checked.Excluded,
		Findings:   findings.Locate(snapshot.View, a.out.Paths, checked.Findings, a.detail()),
		Suppressed: findings.Locate(snapshot.View, a.out.Paths, checked.Suppressed, findings.NoDetail),
		Since:      findings.Since{Revision: string(revision), Old: checked.Old},
	}
	for _, path := range archives {
		inArchive, err := a.checkArchive(snapshot, path)
		if err != nil {
			return report, err
		}
		report.Add(inArchive)
	}
	return report, nil
}

// detail returns what the format shows of a finding.
func (a *app) detail() findings.Detail {
	return map[string]findings.Detail{"text": findings.Excerpts, "json": findings.Fixes}[a.format]
}

func (a *app) printFindings(report findings.Report, flags checkFlags) (err error) {
	switch a.format {
	case "text":
		fold := a.Terminal && !flags.all && flags.rules == nil
		findings.Text(a.out, report, findings.TextOptions{Fold: fold, AfterFix: flags.fix, AfterGuesses: flags.unsafe})
		return nil
	case "json":
		return findings.JSON(a.out, report)
	case "sarif":
		err = findings.SARIF(a.out, report, a.Version)
	case "github":
		findings.GitHub(a.out, report)
	}
	// These two formats have no place for the count.
	if note := report.Since.Note(); !note.IsZero() {
		a.out.Warn(note)
	}
	return err
}

// takeStdin reads standard input instead of a file, if "-" is among the paths.
func (a *app) takeStdin(args []string, flags checkFlags) ([]string, error) {
	at := slices.Index(args, "-")
	switch {
	case at < 0 && flags.stdinName != "":
		return nil, message.Errorf(`--stdin-filename needs "-" among the paths`)
	case at < 0:
		return args, nil
	case flags.stdinName == "":
		return nil, message.Errorf("name the file on standard input with --stdin-filename, because its path decides which runtimes read it")
	case flags.fix:
		return nil, message.Errorf("--fix cannot write to standard input; use --diff")
	}
	data, err := io.ReadAll(io.LimitReader(a.Stdin, files.MaxSize+1))
	if err != nil {
		return nil, message.Errorf("cannot read standard input: %w", err)
	}
	a.buffers = map[string]string{a.out.Absolute(flags.stdinName): string(data)}
	return slices.Replace(args, at, at+1, flags.stdinName), nil
}
