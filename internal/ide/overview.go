package ide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/internal/workspace"
	"skillsp/resolve"
)

// Row is a runtime, a status or a skill in the tree of all skills.
type Row struct {
	Label, Detail, Tooltip string
	Status                 resolve.Status // "" for a runtime
	Path                   string
	Children               []Row
}

// Overview returns the skills by runtime and status. A shadowed copy stands under its winner.
func Overview(snapshot *workspace.Snapshot) (rows []Row) {
	dirs := snapshot.Workspace().Dirs
	for _, dir := range dirs {
		found, uninstalled := snapshot.Workspace().Surveys(dir)
		for i, survey := range slices.Concat(found, uninstalled) {
			row := runtimeRow(snapshot.Site(dir), survey)
			if i >= len(found) {
				row.Detail = "as if installed"
			}
			if row.Tooltip = text.Printable(dir); len(row.Children) > 0 {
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
			own = append(own, Row{Label: "built in", Detail: text.Number(len(builtIn)), Children: builtIn})
		}
		if count > 0 {
			row.Children = append(row.Children, Row{Label: string(status), Detail: text.Number(count), Status: status, Children: own})
		}
	}
	return row
}

func skillRow(site *resolve.Site, v *resolve.Verdict, losers []Row) Row {
	row := Row{Label: text.Printable(v.ID), Tooltip: text.Printable(outcome(site, v)), Status: v.Status, Children: losers}
	if site.View.Exists(v.Path) && v.Path != "" {
		row.Path = v.Path
	}
	if row.Detail = text.Printable(v.Source); v.Path == "" || !v.Installed() {
		row.Detail = text.Printable(site.Show(v.Path))
	}
	if v.Status == resolve.Shadowed {
		row.Detail = "shadowed · " + row.Detail
	}
	return row
}

// Summary writes the listings that a file's skill belongs to, with their
// costs, as plain text. For any other path it writes all.
func Summary(snapshot *workspace.Snapshot, path string) string {
	found, uninstalled := snapshot.Around(path).Surveys(path)
	surveys := slices.Concat(found, uninstalled)
	if owner, ok := snapshot.Owner(path); ok {
		surveys = slices.DeleteFunc(surveys, func(survey resolve.Survey) bool {
			return !slices.ContainsFunc(survey.Verdicts, func(v *resolve.Verdict) bool { return v.Path == owner.Path })
		})
	}
	if len(surveys) == 0 {
		return "No runtime lists a skill here.\n"
	}
	var parts []string
	for _, survey := range surveys {
		listing := survey.Listing()
		parts = append(parts, listingCosts(listing), text.PrintableLines(listing.Text))
	}
	return paragraphs(append(parts, "Tokens are "+tokens.Caveat+".\n")...)
}

func listingCosts(listing resolve.Listing) string {
	type cost struct {
		tokens int
		label  string
	}
	var costs []cost
	about := ""
	for _, e := range listing.Entries {
		c := cost{e.Tokens(), text.Printable(e.ID)}
		if e.Estimate {
			about, c.label = "about ", c.label+" (built in, an estimate)"
		}
		if e.Cut {
			c.label += " (cut)"
		}
		costs = append(costs, c)
	}
	slices.SortStableFunc(costs, func(a, b cost) int { return cmp.Compare(b.tokens, a.tokens) })
	lines := []string{"== " + listing.Runtime.Title + ": " + about + text.Count(listing.Tokens(), "token") + " =="}
	if b := listing.Budget; b != nil {
		lines = append(lines, "Budget: "+about+text.Number(b.Used)+" of "+text.Number(b.Limit)+" "+b.Unit)
	}
	for _, c := range costs {
		lines = append(lines, fmt.Sprintf("%6s  %s", text.Number(c.tokens), c.label))
	}
	return strings.Join(lines, "\n")
}

// Status is the verdict on a file's skill, in a few words.
type Status struct {
	Text   string
	Lines  []string // one for each runtime
	Listed bool     // by every judging runtime
}

// StatusOf returns the status of the skill that a file belongs to. Its text is
// that of the first runtime that does not list the skill, else of the first.
func StatusOf(snapshot *workspace.Snapshot, path string) (Status, bool) {
	s, ok := snapshot.Owner(path)
	if !ok || len(s.Verdicts) == 0 {
		return Status{}, false
	}
	worst := slices.IndexFunc(s.Verdicts, func(v *resolve.Verdict) bool { return v.Status != resolve.Listed })
	v := s.Verdicts[max(worst, 0)]
	status := Status{Text: v.Runtime.Title + ": " + string(v.Status), Listed: worst < 0}
	if entry, ok := v.Entry(); ok {
		status.Text += " · summary " + text.Number(entry.Tokens()) + ", body " + text.Count(bodyTokens(s), "token")
	}
	for _, lens := range Lenses(snapshot, s.Path) {
		status.Lines = append(status.Lines, lens.Title)
	}
	return status, true
}
