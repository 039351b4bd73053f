package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/analysis/audit"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

type auditedSubject struct {
	ID        string           `json:"id"`
	Type      audit.Type       `json:"type"`
	Path      string           `json:"path"`
	Abilities []auditedAbility `json:"abilities"`
}

type auditedAbility struct {
	Kind  string `json:"kind"`
	Group string `json:"group"`
	Text  string `json:"text"`
	Path  string `json:"path"`
	Line  int    `json:"line"`
}

func (a *app) auditCommand() *cobra.Command {
	var all bool
	formats := []string{"text", "json"}
	cmd := &cobra.Command{
		Use: "audit [PATH|ZIP...]", Short: "List what each skill and plugin may do",
		RunE: func(_ *cobra.Command, args []string) error {
			if err := a.checkFormat(formats); err != nil {
				return err
			}
			return a.audit(args, all)
		},
	}
	a.addFormatFlag(cmd, formats)
	cmd.Flags().BoolVar(&all, "all", false, "print each ability on its own line")
	a.addNoHomeFlag(cmd)
	_ = cmd.Flags().MarkHidden("no-home") // It has no effect here, but scripts pass it to every command.
	return cmd
}

func (a *app) audit(args []string, all bool) error {
	if len(args) == 0 {
		args = []string{"."}
	}
	view := files.NewView()
	seen := map[string]bool{}
	var subjects []audit.Subject
	var notRead []message.Message
	for _, arg := range args {
		path := a.Host.ActualCase(view, a.out.Absolute(arg))
		err := view.Readable(path)
		var report audit.Report
		if err == nil {
			report, err = audit.Run(view, path)
		}
		if err != nil {
			return message.Errorf("cannot read %s: %w", arg, err)
		}
		if !slices.ContainsFunc(report.Subjects, func(s audit.Subject) bool { return s.Type != audit.Other }) {
			a.out.Warn(message.New("no skill in %s", arg))
		}
		for _, s := range report.Subjects {
			if !seen[s.Path] {
				seen[s.Path] = true
				subjects = append(subjects, s)
			}
		}
		if !report.NotRead.IsZero() && len(args) > 1 {
			notRead = append(notRead, message.New("in %s, %s", arg, report.NotRead))
		} else if !report.NotRead.IsZero() {
			notRead = append(notRead, report.NotRead)
		}
	}
	if a.format == "json" {
		return a.out.JSON(map[string]any{"skills": a.auditedSubjects(subjects), "notRead": jsonTexts(notRead), "caveat": audit.Caveat.String()})
	}
	a.printAudit(subjects, notRead, all)
	return nil
}

func (a *app) auditedSubjects(subjects []audit.Subject) []auditedSubject {
	out := make([]auditedSubject, len(subjects))
	for i, s := range subjects {
		out[i] = auditedSubject{s.ID, s.Type, a.out.Show(s.Path), make([]auditedAbility, len(s.Abilities))}
		for j, ability := range s.Abilities {
			out[i].Abilities[j] = auditedAbility{ability.Kind, ability.Group.String(), ability.Text.String(), a.out.Show(ability.Path), ability.Line}
		}
	}
	return out
}

func (a *app) printAudit(subjects []audit.Subject, notRead []message.Message, all bool) {
	afterLine := false // The previous subject took one line, and no blank line follows it yet.
	shortened := false
	shown := audit.ForDisplay(subjects)
	if !all {
		shown = a.printSharedGrants(shown)
	}
	for _, s := range shown {
		shortened = shortened || !all && len(s.Rows()) < len(s.Abilities)
		title := a.auditTitle(s)
		line, onlyText := s.Brief()
		if onlyText && (!all || len(s.Abilities) == 0) {
			a.out.Printf("%s  %s\n", title, a.out.Styled(terminal.Plain, line))
			afterLine = true
			continue
		}
		if afterLine {
			a.out.Printf("\n")
		}
		a.out.Printf("%s\n", title)
		afterLine = false
		if all {
			a.printAuditRows(s.Dir(), s.AllRows())
		} else {
			a.printAuditRows(s.Dir(), s.Rows())
		}
		a.out.Printf("\n")
	}
	if afterLine {
		a.out.Printf("\n")
	}
	if len(subjects) > 1 {
		a.out.Say(audit.Totals(subjects))
	}
	for _, line := range notRead {
		a.out.Say(message.New("Not read: %s", line))
	}
	if shortened {
		a.out.Printf("%s\n", a.out.Styled(terminal.Faint, message.New("--all prints each ability on its own line, with its location.")))
	}
	if len(subjects) > 0 {
		a.out.Printf("%s\n", a.out.Styled(terminal.Faint, audit.Caveat))
	}
}

// printSharedGrants returns the subjects with rows that refer to what it has printed.
func (a *app) printSharedGrants(subjects []audit.Subject) []audit.Subject {
	shared, marked := audit.ShareGrants(subjects)
	for _, grant := range shared {
		a.out.Printf("%s  %s\n", a.out.Styled(terminal.Bold, grant.Name), a.out.Styled(terminal.Plain, grant.Skills))
		a.printAuditRows("", []audit.Row{grant.Row})
		a.out.Printf("\n")
	}
	return marked
}

func (a *app) auditTitle(s audit.Subject) string {
	name := a.out.Paint(terminal.Bold, text.Excerpt(s.ID))
	switch s.Type {
	case audit.Plugin:
		name = a.out.Render(message.New("%s (plugin)", name))
	case audit.Other:
		name = a.out.Styled(terminal.Bold, message.New("other files"))
	}
	return name + "  " + a.out.Paint(terminal.Faint, a.out.Brief(a.out.Show(s.Path)))
}

// printAuditRows does not use a table, in which one long command would push the place of every row off the screen.
func (a *app) printAuditRows(dir string, rows []audit.Row) {
	const labelWidth, maxAligned = 15, 48
	width := 0
	for _, row := range rows {
		w := text.Width(a.out.Styled(terminal.Plain, row.Text))
		if w <= maxAligned && row.Line > 0 {
			width = max(width, w)
		}
	}
	for i, row := range rows {
		label := a.out.Render(row.Group.Label())
		if i > 0 && rows[i-1].Group == row.Group {
			label = ""
		}
		style := terminal.Plain
		if row.Group <= audit.Unread {
			style = terminal.Yellow
		}
		said := a.out.Styled(terminal.Plain, row.Text)
		a.out.Printf("  %s%s  %s", a.out.Paint(style, label), strings.Repeat(" ", max(0, labelWidth-text.Width(label))), said)
		if row.Line > 0 {
			rel, _ := files.Below(dir, row.Path)
			place := cmp.Or(rel, a.out.Show(row.Path)) + ":" + strconv.Itoa(row.Line)
			a.out.Printf("%s  %s", strings.Repeat(" ", max(0, width-text.Width(said))), a.out.Paint(terminal.Faint, place))
		}
		a.out.Printf("\n")
	}
}
