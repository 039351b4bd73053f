package cli

import (
	"maps"
	"slices"

	"skillsp/resolve"
)

// printPortability prints a row for each skill file and a column for each runtime.
func (a *app) printPortability(surveys []resolve.Survey) {
	header := []cell{{text: "skill", style: faint}}
	rows := map[string][]cell{}
	for i, survey := range surveys {
		header = append(header, cell{text: survey.Runtime.Name, style: faint})
		for _, v := range survey.Verdicts {
			if v.Path == "" {
				continue
			}
			name := a.brief(a.show(v.Path))
			if rows[name] == nil {
				rows[name] = slices.Repeat([]cell{{text: "-", style: faint}}, len(surveys))
			}
			if rows[name][i] = (cell{text: string(v.Status), style: statusStyle(v.Status)}); v.Approval && v.Status == resolve.Listed {
				rows[name][i].text += "*"
			}
		}
	}
	table := [][]cell{header}
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		table = append(table, append([]cell{{text: name}}, rows[name]...))
	}
	a.printTable(table)
	a.printf("\n%s\n", a.paint(faint, "* needs approval; - not in a folder that it reads. For the reasons: skillsp explain PATH --runtime all"))
}
