package views

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"skillsp/analysis/explain"
	"skillsp/analysis/workspace"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// Explanation says why the skill that a file belongs to does or does not show up.
func Explanation(snapshot *workspace.Snapshot, path string) Report {
	report := Report{Title: "Explanation"}
	if path == "" {
		report.Notes = []string{"Open a skill, and ask again."}
		return report
	}
	shown := text.Printable(snapshot.Site(path).Show(path))
	if !snapshot.View.IsPresent(path) {
		report.Notes = []string{shown + " is no longer there."}
		return report
	}
	for _, a := range explain.Path(snapshot, path) {
		report.Subject, report.Sections = a.Verdict.Path, append(report.Sections, explanationSection(a))
	}
	if len(report.Sections) == 0 {
		report.Notes = []string{shown + " belongs to no skill."}
	} else if plugins := PluginsNote(snapshot, path); plugins != "" {
		report.Notes = []string{plugins}
	}
	return report
}

func explanationSection(a explain.Explanation) Section {
	v := a.Verdict
	tones := map[resolve.Status]Tone{resolve.Listed: toneGood, resolve.Hidden: toneFaint, resolve.Shadowed: toneWarning, resolve.Skipped: toneError}
	section := Section{Title: text.Printable(a.Title().String()), Tone: tones[v.Status]}
	places := filePlaces(a)
	inProse, inReason := linker(places), linker(withFields(places, a))
	for _, row := range a.Rows() {
		item, link, said, entry := Item{Label: row.Name}, inProse, row.Text.String(), ""
		switch {
		case row.Name == resolve.ListedStep && v.Status == resolve.Listed:
			said, entry, _ = strings.Cut(said, "\n") // the skill's own words get no links
		case row.Name == resolve.ListedStep:
			item.Tone, link = section.Tone, inReason
		}
		for line := range strings.SplitSeq(text.PrintableLines(said), "\n") {
			item.Lines = append(item.Lines, link(line))
		}
		if entry != "" {
			item.Lines = append(item.Lines, quotedLines(entry)...)
		}
		section.Items = append(section.Items, item)
	}
	return section
}

// filePlaces returns the files that bear on a verdict, by the way that they are written.
// No other path becomes a link, since a message may quote one from the skill.
func filePlaces(a explain.Explanation) map[string]Phrase {
	places := map[string]Phrase{}
	for _, path := range append([]string{a.Verdict.Path}, a.Files...) {
		if filepath.IsAbs(path) && a.Site.View.IsFile(path) {
			places[text.Printable(a.Site.Show(path))] = Phrase{Path: path}
		}
	}
	return places
}

// withFields adds the fields of a hidden skill, one of which its reason may name.
func withFields(places map[string]Phrase, a explain.Explanation) map[string]Phrase {
	v := a.Verdict
	if v.Status != resolve.Hidden || !filepath.IsAbs(v.Path) {
		return places
	}
	places, doc := maps.Clone(places), resolve.Document(a.Site.View.Read(v.Path))
	for _, pair := range doc.Front.Root.Entries() {
		// A word such as "it" may be a key too.
		if key := pair.Key; strings.ContainsAny(key.Text, "-_") || key.Text == "paths" || key.Text == "description" {
			if strings.Contains(v.Reason.String(), key.Text) {
				places[key.Text] = Phrase{Path: v.Path, Line: 1 + strings.Count(doc.Text[:key.Span.Start], "\n")}
			}
		}
	}
	return places
}

// linker returns a function that makes links of the places in a line, each with the ":12" after it.
func linker(places map[string]Phrase) func(string) Line {
	names := slices.SortedFunc(maps.Keys(places), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for i, name := range names {
		names[i] = regexp.QuoteMeta(name)
	}
	pattern, err := regexp.Compile(`(?:^|[ (])((` + strings.Join(names, "|") + `)(?::(\d+))?)\b`)
	return func(said string) (line Line) {
		done := 0
		if err == nil && len(names) > 0 {
			for _, at := range pattern.FindAllStringSubmatchIndex(said, -1) {
				link := places[said[at[4]:at[5]]]
				if link.Text = said[at[2]:at[3]]; at[6] >= 0 {
					link.Line, _ = strconv.Atoi(said[at[6]:at[7]])
				}
				line, done = append(line, Phrase{Text: said[done:at[2]]}, link), at[3]
			}
		}
		return append(line, Phrase{Text: said[done:]})
	}
}
