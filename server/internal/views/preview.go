package views

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/server/internal/describe"
)

// Preview is Summary as a report, in which the entry of a file's skill, or of a command, is marked.
func Preview(snapshot *workspace.Snapshot, path string) Report {
	report := Report{Title: message.New("Summary").String()}
	if owner, ok := snapshot.Owner(path); ok {
		report.Subject = owner.Path
	}
	surveys := snapshot.SurveysFor(path)
	if path != "" && slices.ContainsFunc(surveys, func(s resolve.Survey) bool { return verdictOn(s, path) != nil }) {
		report.Subject = cmp.Or(report.Subject, path) // a command
	}
	for _, survey := range surveys {
		survey, note := asJudged(snapshot, survey, path)
		section := listingSection(snapshot, survey, report.Subject)
		if !note.IsZero() {
			section.Facts = append(section.Facts, sentence(note, toneFaint))
		}
		if plugins := listingPluginsNote(snapshot, path, survey); plugins != "" {
			section.Facts = append(section.Facts, Line{{Text: plugins, Tone: toneFaint}})
		}
		report.Sections = append(report.Sections, section)
	}
	if len(report.Sections) > 0 {
		report.note(tokensNote())
		return report
	}
	report.note(noListing)
	if plugins := listingPluginsNote(snapshot, path); plugins != "" {
		report.Notes = append(report.Notes, plugins)
	}
	return report
}

// asJudged returns a survey that agrees with the verdict on a file's skill. One that is in no
// plugin and no runtime's folder is judged without the other uninstalled skills.
// So they are left out, with a note, where they matter.
func asJudged(snapshot *workspace.Snapshot, survey resolve.Survey, path string) (_ resolve.Survey, note message.Message) {
	s, ok := snapshot.Owner(path)
	if !ok || s.Plugin() != "" {
		return survey, message.Message{}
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
		return survey, message.Message{}
	}
	fate := describe.Status(together.Status)
	if together.Status == resolve.Listed {
		fate = message.New("cut")
	}
	for _, alone := range snapshot.Survey([]string{s.Path}) {
		if alone.Runtime == survey.Runtime {
			return alone, message.New("The other skills that are not installed are left out. With all of them, this one would be %s.", fate)
		}
	}
	return survey, message.Message{}
}

func listingSection(snapshot *workspace.Snapshot, survey resolve.Survey, open string) Section {
	listing := survey.Listing()
	section := Section{Title: listingTitle(listing).String(), Name: listing.Runtime.Title}

	var own *resolve.Entry
	if v := verdictOn(survey, open); open != "" && v != nil {
		if v.SameAs != nil {
			v = v.SameAs
		}
		if i := slices.IndexFunc(listing.Entries, func(e resolve.Entry) bool { return e.Path == v.Path }); i >= 0 {
			own = &listing.Entries[i]
		} else if v.Status != resolve.Listed {
			absent := message.New("%s is not in this list: it is %s.", v.ID, describe.Outcome(snapshot.Site(open), v))
			section.Facts = append(section.Facts, sentence(absent, toneWarning))
		}
	}
	if own != nil {
		section.Facts = append(section.Facts, shareLine(*own, listing.Budget))
	}
	if b := listing.Budget; b != nil && b.Limit > 0 {
		section.Bar = &Bar{Used: b.Used, Limit: b.Limit}
		section.Facts = append(section.Facts, budgetLine(listing))
		if own != nil {
			section.Bar.Own = costIn(b, *own)
		}
	}
	section.Items = listingItems(snapshot, listing, own)
	return section
}

func costIn(budget *resolve.Budget, e resolve.Entry) int {
	switch budget.Unit {
	case resolve.Tokens:
		return e.Tokens()
	case resolve.Skills:
		return 1
	default:
		return text.UTF16.Len(e.Text)
	}
}

func shareLine(e resolve.Entry, budget *resolve.Budget) Line {
	id, cost := text.Excerpt(e.ID), message.Count(e.Tokens(), "token")
	takes := message.New("%s takes %s", id, cost)
	if budget != nil && budget.Limit > 0 {
		takes = message.New("%s takes %s, %.1f%% of the budget", id, cost, 100*float64(costIn(budget, e))/float64(budget.Limit))
	}
	if e.Cut {
		return sentence(message.New("%s, and is cut.", takes), toneWarning)
	}
	return sentence(message.New("%s.", takes), "")
}

func budgetLine(listing resolve.Listing) Line {
	if b := listing.Budget; b.Used > b.Limit {
		return sentence(message.New("All skills together need %s, which is over the budget.", budgetUse(listing)), toneWarning)
	}
	return sentence(message.New("All skills together need %s.", budgetUse(listing)), "")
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
	name := phrase(e.ID, "")
	cost := message.Count(e.Tokens(), "token")
	if filepath.IsAbs(e.Path) && snapshot.View.IsFile(e.Path) {
		name.Path = e.Path
	}
	if e.Estimate {
		cost = message.New("%s, built in, an estimate", cost)
	}
	item := Item{Lines: []Line{{name, phrase(" · "+cost.String(), toneFaint)}}}
	if e.Text != "" {
		item.Lines = append(item.Lines, quotedLines(e.Text)...)
	}
	if _, lost := e.Summary(); e.Cut && lost != "" {
		label := phrase(message.New("Cut off:").String()+" ", toneWarning)
		item.Lines = append(item.Lines, Line{label, phrase(text.Squeeze(lostPart(e)), toneCut)})
	} else if e.Cut {
		item.Lines = append(item.Lines, sentence(message.New("It is cut."), toneWarning))
	}
	return item
}

// lostPart masks before it cuts, since half of a key would not be known as one.
func lostPart(e resolve.Entry) string {
	shown, lost := e.Summary()
	return text.Mask(shown + lost)[len(shown):]
}
