package views

import (
	"path/filepath"
	"slices"
	"strings"

	"skillsp/analysis/explain"
	"skillsp/analysis/workspace"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
)

// Explanation says why the skill that a file belongs to does or does not show up.
// For any other file of a plugin, it says what each runtime keeps of the plugin.
func Explanation(snapshot *workspace.Snapshot, path string) Report {
	report := Report{Title: message.New("Explanation").String()}
	if path == "" {
		report.note(message.New("Open a skill, and ask again."))
		return report
	}
	file := snapshot.Site(path).PathOf(path)
	if !snapshot.View.IsPresent(path) {
		report.note(message.New("%s no longer exists.", file))
		return report
	}
	for _, a := range explain.Path(snapshot, path) {
		report.Subject = a.Verdict.Path
		report.Sections = append(report.Sections, explanationSection(a))
	}
	if len(report.Sections) == 0 {
		report.Subject, report.Sections = path, portSections(snapshot, path)
	} else if plugins := PluginsNote(snapshot, path); plugins != "" {
		report.Notes = []string{plugins}
	}
	if len(report.Sections) == 0 {
		report.note(message.New("%s does not belong to a skill.", file))
	}
	return report
}

var statusTones = map[resolve.Status]Tone{
	resolve.Listed:   toneGood,
	resolve.Hidden:   toneFaint,
	resolve.Shadowed: toneWarning,
	resolve.Skipped:  toneError,
}

func explanationSection(a explain.Explanation) Section {
	v := a.Verdict
	section := Section{Title: printable(a.Title()), Name: v.Runtime.Title, Tone: statusTones[v.Status]}
	for _, row := range a.Rows() {
		item := Item{Label: row.Label().String()}
		pieces, links := row.Text.Pieces(), linker{Explanation: a}
		var entry []Line
		switch {
		case row.Name == resolve.ListedStep && v.Status == resolve.Listed:
			pieces, entry = takeEntry(pieces, v)
		case row.Name == resolve.ListedStep:
			item.Tone = section.Tone
			links.toFields = v.Status == resolve.Hidden
		}
		item.Lines = append(linkedLines(pieces, links.link), entry...)
		section.Items = append(section.Items, item)
	}
	return section
}

// takeEntry takes a skill's entry off the pieces that end with it, and returns it as a quotation.
func takeEntry(pieces []message.Piece, v *resolve.Verdict) ([]message.Piece, []Line) {
	entry, _ := v.Entry()
	last := len(pieces) - 1
	if last < 0 || entry.Text == "" || pieces[last].Arg != entry.Text {
		return pieces, nil
	}
	return pieces[:last], quotedLines(entry.Text)
}

// linker makes links of the arguments in an explanation's messages.
type linker struct {
	explain.Explanation
	toFields bool // a key leads to that field of the skill
}

// linkedLines lays out the pieces of a message. The text between two links is made
// printable as a whole, because a secret may be recognized by the words before it.
func linkedLines(pieces []message.Piece, linkOf func(message.Piece) (Phrase, bool)) []Line {
	lines, plain := []Line{nil}, ""
	add := func(p Phrase) { lines[len(lines)-1] = append(lines[len(lines)-1], p) }
	addPlain := func(raw string) {
		for i, part := range strings.Split(text.PrintableLines(raw), "\n") {
			if i > 0 {
				lines = append(lines, nil)
			}
			add(Phrase{Text: part})
		}
	}
	for _, piece := range pieces {
		link, ok := linkOf(piece)
		if !ok {
			plain += piece.Text
			continue
		}
		addPlain(plain)
		add(link)
		plain = ""
	}
	addPlain(strings.TrimSuffix(plain, "\n")) // a final line end starts no line
	return lines
}

func (l linker) link(piece message.Piece) (Phrase, bool) {
	link := phrase(piece.Text, "")
	switch arg := piece.Arg.(type) {
	case message.Path:
		link.Path, link.Line = arg.Full, piece.Line
		return link, l.affectsVerdict(arg.Full)
	case string:
		link.Path, link.Line = l.Verdict.Path, l.fieldLine(arg)
		return link, link.Line > 0
	default:
		return Phrase{}, false
	}
}

// affectsVerdict reports whether a file is the skill's, or has a part in its verdict.
// No other path becomes a link, since a skill can make a finding name any file.
func (l linker) affectsVerdict(path string) bool {
	named := path == l.Verdict.Path || slices.Contains(l.Files, path)
	return named && filepath.IsAbs(path) && l.Site.View.IsFile(path)
}

// fieldLine returns the line of the skill's field with a key, or 0 if the key is to get no link.
func (l linker) fieldLine(key string) int {
	// Another argument, such as the name of a program, may equal a key that is a plain word.
	distinct := strings.ContainsAny(key, "-_") || key == "paths" || key == "description"
	if !l.toFields || !distinct || !filepath.IsAbs(l.Verdict.Path) {
		return 0
	}
	doc := resolve.Document(l.Site.View.Read(l.Verdict.Path))
	pair, ok := doc.Front.Root.Pair(key)
	if !ok {
		return 0
	}
	return 1 + strings.Count(doc.Text[:pair.Key.Span.Start], "\n")
}
