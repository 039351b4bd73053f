package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/analysis/audit"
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
	a.offerFormats(cmd, formats)
	cmd.Flags().BoolVar(&all, "all", false, "give every ability a line of its own")
	a.offerNoHome(cmd)
	_ = cmd.Flags().MarkHidden("no-home") // it changes nothing here, but scripts pass it to every command
	return cmd
}

func (a *app) audit(args []string, all bool) error {
	if len(args) == 0 {
		args = []string{"."}
	}
	view, seen := files.NewView(), map[string]bool{}
	subjects, notRead := []audit.Subject{}, []string{}
	for _, arg := range args {
		path := a.Host.Spelled(view, a.absolute(arg))
		err := view.Readable(path)
		var report audit.Report
		if err == nil {
			report, err = audit.Run(view, path)
		}
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", arg, err)
		}
		if !slices.ContainsFunc(report.Subjects, func(s audit.Subject) bool { return s.Type != audit.Other }) {
			a.warn("no skill in %s", arg)
		}
		for _, s := range report.Subjects {
			if !seen[s.Path] {
				subjects, seen[s.Path] = append(subjects, s), true
			}
		}
		if !report.NotRead.IsZero() && len(args) > 1 {
			notRead = append(notRead, "in "+arg+", "+report.NotRead.TODO())
		} else if !report.NotRead.IsZero() {
			notRead = append(notRead, report.NotRead.TODO())
		}
	}
	if a.format == "json" {
		return a.printJSON(map[string]any{"skills": a.auditedSubjects(subjects), "notRead": notRead, "caveat": audit.Caveat})
	}
	a.printAudit(subjects, notRead, all)
	return nil
}

func (a *app) auditedSubjects(subjects []audit.Subject) []auditedSubject {
	out := make([]auditedSubject, len(subjects))
	for i, s := range subjects {
		out[i] = auditedSubject{s.ID, s.Type, a.show(s.Path), make([]auditedAbility, len(s.Abilities))}
		for j, ability := range s.Abilities {
			out[i].Abilities[j] = auditedAbility{ability.Kind, ability.Group.String(), ability.Text.TODO(), a.show(ability.Path), ability.Line}
		}
	}
	return out
}

func (a *app) printAudit(subjects []audit.Subject, notRead []string, all bool) {
	afterLine, shortened := false, false
	for _, s := range audit.Shown(subjects) {
		shortened = shortened || !all && len(s.Rows()) < len(s.Abilities)
		title := a.paint(bold, text.Excerpt(s.ID))
		if s.Type == audit.Plugin {
			title += " (plugin)"
		}
		title += "  " + a.paint(faint, a.brief(a.show(s.Path)))
		if line, ok := s.Brief(); ok && (!all || len(s.Abilities) == 0) {
			a.printf("%s  %s\n", title, text.Printable(line.TODO()))
			afterLine = true
			continue
		}
		if afterLine {
			a.printf("\n")
		}
		a.printf("%s\n", title)
		if afterLine = false; all {
			a.printAuditRows(s.Dir(), s.AllRows())
		} else {
			a.printAuditRows(s.Dir(), s.Rows())
		}
		a.printf("\n")
	}
	if afterLine {
		a.printf("\n")
	}
	if len(subjects) > 1 {
		a.printf("%s\n", audit.Totals(subjects))
	}
	for _, line := range notRead {
		a.printf("Not read: %s\n", text.Printable(line))
	}
	if shortened {
		a.printf("%s\n", a.paint(faint, "--all gives every ability its own line and place."))
	}
	if len(subjects) > 0 {
		a.printf("%s\n", a.paint(faint, audit.Caveat.TODO()))
	}
}

// printAuditRows is no table: one long command would push every place off the screen.
func (a *app) printAuditRows(dir string, rows []audit.Row) {
	const labelWidth, widest = 15, 48
	width := 0
	for _, row := range rows {
		if w := text.Width(text.Printable(row.Text.TODO())); w <= widest && row.Line > 0 {
			width = max(width, w)
		}
	}
	for i, row := range rows {
		label, with := row.Group.Label(), style("")
		if i > 0 && rows[i-1].Group == row.Group {
			label = message.Message{}
		}
		if row.Group <= audit.Unread {
			with = yellow
		}
		said := text.Printable(row.Text.TODO())
		a.printf("  %s%s  %s", a.paint(with, label.TODO()), strings.Repeat(" ", max(0, labelWidth-len(label.TODO()))), said)
		if row.Line > 0 {
			rel, _ := files.Below(dir, row.Path)
			a.printf("%s  %s", strings.Repeat(" ", max(0, width-text.Width(said))), a.paint(faint, cmp.Or(rel, a.show(row.Path))+":"+strconv.Itoa(row.Line)))
		}
		a.printf("\n")
	}
}
