package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillsp/analysis/workspace"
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
	return a.judging(&cobra.Command{
		Use: "list [PATH...]", Short: "List every skill file with what each runtime does with it",
		RunE: func(_ *cobra.Command, args []string) error { return a.list(args) },
	}, "text", "json")
}

// survey returns what list and summary show.
func (a *app) survey(snapshot *workspace.Snapshot, paths, args []string) []resolve.Survey {
	surveys := snapshot.Survey(paths)
	if len(surveys) == 0 {
		a.warn("no skill in %s", cmp.Or(strings.Join(args, ", "), "."))
	}
	return surveys
}

func (a *app) list(args []string) error {
	snapshot, paths, err := a.open(args)
	if err != nil {
		return err
	}
	surveys := a.survey(snapshot, paths, args)
	if a.format == "text" && slices.Contains(a.runtimes, "all") && len(surveys) > 0 {
		a.printPortability(surveys)
		return nil
	}
	all := []listRow{}
	for i, survey := range surveys {
		rows := a.listRows(survey)
		if all = append(all, rows...); a.format == "text" {
			a.printList(survey.Runtime, rows, i == 0)
		}
	}
	if a.format == "json" {
		return a.printJSON(map[string]any{"skills": all})
	}
	return nil
}

func (a *app) listRows(survey resolve.Survey) []listRow {
	rows := make([]listRow, len(survey.Verdicts))
	for i, v := range survey.Verdicts {
		rows[i] = listRow{
			Runtime: v.Runtime.Name, ID: v.ID, Path: a.show(v.Path), Source: v.Source.TODO(), Status: v.Status,
			Reason: v.Reason.TODO(), Approval: v.Approval, Description: v.Description,
		}
		if v.ShadowedBy != nil {
			rows[i].ShadowedBy = a.show(v.ShadowedBy.Path)
		}
		if v.SameAs != nil {
			rows[i].SameAs = a.show(v.SameAs.Path)
		}
	}
	// Of namesakes the winner comes first, then the others by falling rank.
	slices.Reverse(rows)
	order := []resolve.Status{resolve.Listed, resolve.Hidden, resolve.Shadowed, resolve.Skipped}
	slices.SortStableFunc(rows, func(a, b listRow) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.ID), strings.ToLower(b.ID)), slices.Index(order, a.Status)-slices.Index(order, b.Status))
	})
	return rows
}

func statusStyle(status resolve.Status) style {
	return map[resolve.Status]style{resolve.Listed: green, resolve.Hidden: blue, resolve.Shadowed: yellow, resolve.Skipped: red}[status]
}

func (a *app) printList(runtime *resolve.Runtime, rows []listRow, first bool) {
	if !first {
		a.printf("\n")
	}
	a.printf("%s\n", a.paint(bold, runtime.Title))
	table := make([][]cell, len(rows))
	for i, row := range rows {
		if row.Approval && (row.Status == resolve.Listed || row.Status == resolve.Hidden) {
			row.Reason = strings.TrimSuffix("needs approval; "+row.Reason, "; ")
		}
		table[i] = []cell{
			{text: string(row.Status), style: statusStyle(row.Status)}, {text: row.ID},
			{text: cmp.Or(a.brief(row.Path), "("+row.Source+")")}, {text: row.Reason, style: faint},
		}
	}
	a.printTable(table)
}
