package views

import (
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// Row is a runtime, a status or a skill in the tree of all skills.
type Row struct {
	Label, Detail, Tooltip string
	Status                 resolve.Status // "" for a runtime
	Path                   string
	Children               []Row
}

// Overview returns the skills by runtime and status. A shadowed copy is under its winner.
func Overview(snapshot *workspace.Snapshot) (rows []Row) {
	dirs := snapshot.Workspace().Dirs
	for _, dir := range dirs {
		found, uninstalled := snapshot.Workspace().Surveys(dir)
		for i, survey := range slices.Concat(found, uninstalled) {
			row := runtimeRow(snapshot.Site(dir), survey)
			if i >= len(found) {
				row.Detail = message.New("as if installed").String()
			}
			row.Tooltip = text.Printable(dir)
			if len(row.Children) > 0 {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func runtimeRow(site *resolve.Site, survey resolve.Survey) Row {
	verdicts := slices.SortedStableFunc(slices.Values(survey.Verdicts), func(a, b *resolve.Verdict) int { return strings.Compare(a.ID, b.ID) })
	shown, losers := map[*resolve.Verdict]bool{}, map[*resolve.Verdict][]Row{}
	for _, v := range verdicts {
		shown[v] = v.ShadowedBy == nil
	}
	for _, v := range verdicts {
		if shown[v.ShadowedBy] {
			losers[v.ShadowedBy] = append(losers[v.ShadowedBy], skillRow(site, v, nil))
		}
	}
	row := Row{Label: survey.Runtime.Title}
	for _, status := range []resolve.Status{resolve.Listed, resolve.Hidden, resolve.Shadowed, resolve.Skipped} {
		var own, builtIn []Row
		for _, v := range verdicts {
			switch {
			case v.Status != status || shown[v.ShadowedBy]:
			case v.Path == "":
				builtIn = append(builtIn, skillRow(site, v, losers[v]))
			default:
				own = append(own, skillRow(site, v, losers[v]))
			}
		}
		count := len(own) + len(builtIn)
		if len(builtIn) > 0 {
			own = append(own, Row{Label: message.New("built in").String(), Detail: message.Number(len(builtIn)).String(), Children: builtIn})
		}
		if count > 0 {
			group := Row{Label: describe.Status(status).String(), Detail: message.Number(count).String(), Status: status, Children: own}
			row.Children = append(row.Children, group)
		}
	}
	return row
}

func skillRow(site *resolve.Site, v *resolve.Verdict, losers []Row) Row {
	row := Row{Label: text.Printable(v.ID), Tooltip: printable(describe.Outcome(site, v)), Status: v.Status, Children: losers}
	if site.View.Exists(v.Path) && v.Path != "" {
		row.Path = v.Path
	}
	row.Detail = text.Printable(v.Source.String())
	if v.Path == "" || !v.Installed() {
		row.Detail = text.Printable(site.Show(v.Path))
	}
	if v.Status == resolve.Shadowed {
		row.Detail = describe.Status(v.Status).String() + " · " + row.Detail
	}
	return row
}
