package cli

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/resolve"
)

type listRow struct {
	Runtime     string         `json:"runtime"`
	ID          string         `json:"id"`
	Path        string         `json:"path,omitempty"`
	Source      string         `json:"source"`
	Status      resolve.Status `json:"status"`
	Reason      string         `json:"reason"`
	ShadowedBy  string         `json:"shadowedBy"`
	SameAs      string         `json:"sameAs,omitempty"`
	Approval    bool           `json:"approval"`
	Description string         `json:"description"`
}

func (a *app) listCommand() *cobra.Command {
	return a.withRuntimeFlags(&cobra.Command{
		Use: "list [PATH...]", Short: "List every skill file with what each runtime does with it",
		RunE: func(_ *cobra.Command, args []string) error { return a.list(args) },
	}, "text", "json")
}

func (a *app) list(args []string) error {
	snapshot, paths, err := a.open(args)
	if err != nil {
		return err
	}
	surveys, err := a.surveyWithArchives(snapshot, paths, args)
	if err != nil {
		return err
	}
	switch {
	case a.format == "json":
		return a.out.JSON(map[string]any{"skills": a.listRows(surveys)})
	case slices.Contains(a.runtimes, "all") && len(surveys) > 0:
		a.printPortability(surveys)
	default:
		for i, survey := range surveys {
			if i > 0 {
				a.out.Printf("\n")
			}
			a.printList(survey)
		}
	}
	return nil
}

// sortedVerdicts orders a survey's verdicts by ID. Among skills with the same ID,
// the one that wins comes first, and the others follow from the highest rank to the lowest.
func sortedVerdicts(survey resolve.Survey) []*resolve.Verdict {
	verdicts := slices.Clone(survey.Verdicts)
	slices.Reverse(verdicts)
	order := []resolve.Status{resolve.Listed, resolve.Hidden, resolve.Shadowed, resolve.Skipped}
	slices.SortStableFunc(verdicts, func(a, b *resolve.Verdict) int {
		byID := strings.Compare(strings.ToLower(a.ID), strings.ToLower(b.ID))
		return cmp.Or(byID, slices.Index(order, a.Status)-slices.Index(order, b.Status))
	})
	return verdicts
}

func (a *app) listRows(surveys []resolve.Survey) []listRow {
	rows := []listRow{}
	for _, survey := range surveys {
		for _, v := range sortedVerdicts(survey) {
			row := listRow{
				Runtime: v.Runtime.Name, ID: v.ID, Path: a.out.Show(v.Path), Source: v.Source.String(), Status: v.Status,
				Reason: v.Reason.String(), Approval: v.Approval, Description: v.Description,
			}
			if v.ShadowedBy != nil {
				row.ShadowedBy = a.out.Show(v.ShadowedBy.Path)
			}
			if v.SameAs != nil {
				row.SameAs = a.out.Show(v.SameAs.Path)
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func statusCell(status resolve.Status) terminal.Cell {
	styles := map[resolve.Status]terminal.Style{
		resolve.Listed: terminal.Green, resolve.Hidden: terminal.Blue, resolve.Shadowed: terminal.Yellow, resolve.Skipped: terminal.Red,
	}
	return terminal.Verbatim(string(status)).In(styles[status])
}

func (a *app) printList(survey resolve.Survey) {
	a.out.Printf("%s\n", a.out.Paint(terminal.Bold, survey.Runtime.Title))
	var table []terminal.Row
	for _, v := range sortedVerdicts(survey) {
		reason := v.Reason
		if v.Approval && (v.Status == resolve.Listed || v.Status == resolve.Hidden) {
			reason = message.Clauses(message.New("needs approval"), reason)
		}
		place := terminal.Verbatim(a.out.Brief(a.out.Show(v.Path)))
		if v.Path == "" {
			place.Text = message.New("(%s)", v.Source)
		}
		table = append(table, terminal.Row{statusCell(v.Status), terminal.Verbatim(v.ID), place, {Text: reason, Style: terminal.Faint}})
	}
	a.out.Table(table)
}

// printPortability prints a row for each skill file and a column for each runtime.
func (a *app) printPortability(surveys []resolve.Survey) {
	header := terminal.Row{terminal.Heading(message.New("skill"))}
	rows := map[string]terminal.Row{}
	for i, survey := range surveys {
		header = append(header, terminal.Heading(message.Verbatim(survey.Runtime.Name)))
		for _, v := range survey.Verdicts {
			if v.Path == "" {
				continue
			}
			name := a.out.Brief(a.out.Show(v.Path))
			if rows[name] == nil {
				rows[name] = slices.Repeat(terminal.Row{terminal.Verbatim("-").In(terminal.Faint)}, len(surveys))
			}
			status := statusCell(v.Status)
			if v.Approval && v.Status == resolve.Listed {
				status.Text = message.New("%s*", status.Text)
			}
			rows[name][i] = status
		}
	}
	table := []terminal.Row{header}
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		table = append(table, append(terminal.Row{terminal.Verbatim(name)}, rows[name]...))
	}
	a.out.Table(table)
	legend := message.New("* needs approval; - not found. For reasons: skillsp explain PATH --runtime all")
	a.out.Printf("\n%s\n", a.out.Styled(terminal.Faint, legend))
}
