package views

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// Preview is Summary as a report, in which the entry of a file's skill is marked.
func Preview(snapshot *workspace.Snapshot, path string) Report {
	report := Report{Title: "Summary"}
	if owner, ok := snapshot.Owner(path); ok {
		report.Subject = owner.Path
	}
	plugins := PluginsNote(snapshot, path)
	if plugins == "" && len(snapshot.Plugins(path)) > 0 {
		plugins = "No plugin of the workspace is counted as installed."
	}
	for _, survey := range snapshot.SurveysFor(path) {
		survey, note := asJudged(snapshot, survey, path)
		section := listingSection(snapshot, survey, report.Subject)
		if note != "" {
			section.Facts = append(section.Facts, Line{phrase(note, toneFaint)})
		}
		if plugins != "" {
			section.Facts = append(section.Facts, Line{{Text: plugins, Tone: toneFaint}})
		}
		report.Sections = append(report.Sections, section)
	}
	if report.Notes = []string{"Tokens are " + tokens.Caveat.TODO() + "."}; len(report.Sections) == 0 {
		report.Notes = []string{"No runtime lists a skill here."}
		if plugins != "" {
			report.Notes = append(report.Notes, plugins)
		}
	}
	return report
}

// asJudged returns a survey that agrees with the verdict on a file's skill. One that lies in no
// plugin and no runtime's folder is judged without its like, so they are left out, with a note, where they matter.
func asJudged(snapshot *workspace.Snapshot, survey resolve.Survey, path string) (_ resolve.Survey, note string) {
	s, ok := snapshot.Owner(path)
	if !ok || s.Plugin() != "" {
		return survey, ""
	}
	together := verdictOn(survey, s.Path)
	differs := func(v *resolve.Verdict) bool {
		if v.Runtime != survey.Runtime || v.Installed() {
			return false
		}
		own, _ := v.Entry()
		shared, _ := together.Entry()
		return v.Status != together.Status || own.Text != shared.Text
	}
	if together == nil || !slices.ContainsFunc(s.Verdicts, differs) {
		return survey, ""
	}
	fate := string(together.Status)
	if together.Status == resolve.Listed {
		fate = "cut"
	}
	for _, alone := range snapshot.Survey([]string{s.Path}) {
		if alone.Runtime == survey.Runtime {
			return alone, "The other skills that are not installed are left out. With all of them, this one would be " + fate + "."
		}
	}
	return survey, ""
}

func listingSection(snapshot *workspace.Snapshot, survey resolve.Survey, open string) Section {
	listing, about := survey.Listing(), ""
	if slices.ContainsFunc(listing.Entries, func(e resolve.Entry) bool { return e.Estimate }) {
		about = "about "
	}
	section := Section{Title: listing.Runtime.Title + ": " + about + text.Count(listing.Tokens(), "token")}

	var own *resolve.Entry
	if v := verdictOn(survey, open); open != "" && v != nil {
		if v.SameAs != nil {
			v = v.SameAs
		}
		if i := slices.IndexFunc(listing.Entries, func(e resolve.Entry) bool { return e.Path == v.Path }); i >= 0 {
			own = &listing.Entries[i]
		} else if v.Status != resolve.Listed {
			section.Facts = append(section.Facts, Line{phrase(v.ID+" is not in this list: it is "+describe.Outcome(snapshot.Site(open), v)+".", toneWarning)})
		}
	}
	if own != nil {
		section.Facts = append(section.Facts, shareLine(*own, listing.Budget))
	}
	if b := listing.Budget; b != nil && b.Limit > 0 {
		section.Bar, section.Facts = &Bar{Used: b.Used, Limit: b.Limit}, append(section.Facts, budgetLine(listing, about))
		if own != nil {
			section.Bar.Own = costIn(string(b.Unit), *own)
		}
	}
	section.Items = listingItems(snapshot, listing, own)
	return section
}

func costIn(unit string, e resolve.Entry) int {
	switch unit {
	case "tokens":
		return e.Tokens()
	case "skills":
		return 1
	default:
		return text.UTF16.Len(e.Text)
	}
}

func shareLine(e resolve.Entry, budget *resolve.Budget) Line {
	said := text.Excerpt(e.ID) + " takes " + text.Count(e.Tokens(), "token")
	if budget != nil && budget.Limit > 0 {
		said += fmt.Sprintf(", %.1f%% of the budget", 100*float64(costIn(string(budget.Unit), e))/float64(budget.Limit))
	}
	if e.Cut {
		return Line{phrase(said+", and is cut.", toneWarning)}
	}
	return Line{phrase(said+".", "")}
}

func budgetLine(listing resolve.Listing, about string) Line {
	b := listing.Budget
	said := "All skills ask for " + about + text.Number(b.Used) + " of " + text.Number(b.Limit) + " " + string(b.Unit)
	if b.Used > b.Limit {
		return Line{phrase(said+", which is over the budget.", toneWarning)}
	}
	return Line{phrase(said+".", "")}
}

// listingItems cuts a listing into its entries and the runtime's words around them.
func listingItems(snapshot *workspace.Snapshot, listing resolve.Listing, own *resolve.Entry) (items []Item) {
	frame := func(words string) {
		if strings.TrimSpace(words) != "" {
			items = append(items, Item{Tone: toneFaint, Lines: quotedLines(words)})
		}
	}
	rest := listing.Text
	for i, e := range listing.Entries {
		if before, after, found := strings.Cut(rest, e.Text); found {
			frame(before)
			rest = after
		}
		item := entryItem(snapshot, e)
		item.Current = &listing.Entries[i] == own
		items = append(items, item)
	}
	frame(rest)
	return items
}

func entryItem(snapshot *workspace.Snapshot, e resolve.Entry) Item {
	name, cost := phrase(e.ID, ""), " · "+text.Count(e.Tokens(), "token")
	if filepath.IsAbs(e.Path) && snapshot.View.IsFile(e.Path) {
		name.Path = e.Path
	}
	if e.Estimate {
		cost += ", built in, an estimate"
	}
	item := Item{Lines: []Line{{name, phrase(cost, toneFaint)}}}
	if e.Text != "" {
		item.Lines = append(item.Lines, quotedLines(e.Text)...)
	}
	if _, lost := e.Summary(); e.Cut && lost != "" {
		item.Lines = append(item.Lines, Line{phrase("Cut off: ", toneWarning), phrase(text.Squeeze(lostPart(e)), toneCut)})
	} else if e.Cut {
		item.Lines = append(item.Lines, Line{phrase("It is cut.", toneWarning)})
	}
	return item
}

// lostPart masks before it cuts, since half of a key would not be known as one.
func lostPart(e resolve.Entry) string {
	shown, lost := e.Summary()
	return text.Mask(shown + lost)[len(shown):]
}
