package cli

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"skillsp/analysis/finding"
	"skillsp/cli/internal/findings"
	"skillsp/cli/internal/publish"
	"skillsp/internal/archive"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/save"
	"skillsp/resolve"
	"skillsp/schema/rule"
)

type packFlags struct {
	output, layout, upload string
	allowed                []string
}

var layouts = []string{string(publish.InFolder), string(publish.AtRoot)}

func (a *app) packCommand() *cobra.Command {
	var flags packFlags
	cmd := &cobra.Command{
		Use: "pack DIR", Short: "Check a skill, and write it into a ZIP for upload", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.pack(args[0], flags) },
	}
	cmd.Flags().StringSliceVar(&a.runtimes, "runtime", nil, a.out.Render(message.New("pack for this runtime: %s", message.Or(resolve.Names()))))
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "the file to write; the default is the folder's name with .zip")
	cmd.Flags().StringVar(&flags.layout, "layout", "",
		"where SKILL.md is in the archive: root, the default for Nexent, or folder, which Nexent needs to update a description")
	cmd.Flags().StringVar(&flags.upload, "upload", "", "claude applies the rules of claude.ai and the Skills API")
	addAllowKeyFlag(cmd, &flags.allowed)
	a.addNoHomeFlag(cmd)
	completeFlag(cmd, "runtime", resolve.Names())
	completeFlag(cmd, "layout", layouts)
	completeFlag(cmd, "upload", []string{"claude"})
	return cmd
}

func (a *app) pack(dir string, flags packFlags) error {
	if _, err := resolve.Named(a.runtimes); err != nil {
		return err
	}
	switch {
	case flags.layout != "" && !slices.Contains(layouts, flags.layout):
		return message.Errorf("there is no layout %q: choose %s", flags.layout, message.Or(layouts))
	case flags.upload != "" && flags.upload != "claude":
		return message.Errorf("skillsp has no upload rules for %q, only for claude", flags.upload)
	}
	snapshot, paths, err := a.open([]string{dir})
	if err != nil {
		return err
	}
	folder := paths[0]
	if snapshot.View.IsFile(folder) {
		folder = filepath.Dir(folder)
	}
	output := a.out.Absolute(cmp.Or(flags.output, filepath.Base(folder)+".zip"))
	target := snapshot.View.Real(output)
	if snapshot.View.Exists(target) && !archive.Is(target) {
		return message.Errorf("%s exists, and its name is not that of an archive", a.out.PathOf(target))
	}
	allowed, err := a.allowedFiles(snapshot.View, folder, flags.allowed)
	if err != nil {
		return err
	}
	options := publish.Options{Layout: publish.Layout(flags.layout), ToClaude: flags.upload != "", Output: output, Allowed: allowed}
	p, err := publish.Pack(snapshot, paths[0], options)
	if err != nil {
		return message.Errorf("cannot pack %s: %w", dir, err)
	}
	report := p.Unpacked.Report()
	if len(report.Findings) > 0 && len(p.Refusals) == 0 {
		located := a.locateUnpacked(p.Unpacked, report.Findings, filepath.Dir(p.Dir))
		findings.Text(a.out, findings.Report{Checked: report.Checked, Findings: located}, findings.TextOptions{})
	}
	a.printNotes(p.LeftOut, slices.Concat(p.Warnings, p.Refusals))
	hasError := slices.ContainsFunc(report.Findings, func(f finding.Finding) bool { return f.Severity == rule.Error })
	if len(p.Refusals) > 0 || hasError {
		a.out.Warn(message.New("%s was not written", a.out.PathOf(output)))
		return errFindings
	}
	if err := save.File(output, p.Data); err != nil {
		return message.Errorf("cannot write %s: %w", a.out.PathOf(output), err)
	}
	if p.Layout == publish.AtRoot {
		a.out.Say(message.New("Wrote %s: %s, at the root.", a.out.PathOf(output), message.Count(p.Files, "file")))
	} else {
		a.out.Say(message.New("Wrote %s: %s, under %s/.", a.out.PathOf(output), message.Count(p.Files, "file"), filepath.Base(p.Dir)))
	}
	return nil
}

// addAllowKeyFlag adds --allow-key, the only way to publish a key. It is a flag so that no file in a skill can turn it on.
func addAllowKeyFlag(cmd *cobra.Command, names *[]string) {
	cmd.Flags().StringArrayVar(names, "allow-key", nil, "publish this `file`, relative to DIR, although it seems to contain a key; can be repeated")
}

// allowedFiles returns the real paths of the files that --allow-key names.
func (a *app) allowedFiles(view *files.View, dir string, names []string) (paths []string, _ error) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		if !view.IsFile(path) {
			return nil, message.Errorf("--allow-key names %s, which is not a file in %s", name, a.out.PathOf(dir))
		}
		paths = append(paths, view.Real(path))
	}
	return paths, nil
}

func (a *app) printNotes(leftOut []string, sentences []message.Message) {
	if len(leftOut) > 0 {
		a.out.WarnLine(message.New("left out because they are secrets, caches or ignored by git: %s", message.Series(leftOut)))
	}
	for _, sentence := range sentences {
		a.out.WarnLine(sentence)
	}
}
