package views

import (
	"math"
	"path/filepath"

	"skillsp/analysis/installed"
	"skillsp/internal/files"
	"skillsp/internal/message"
)

// Installed says which skills the runtimes on the machine have. Each skill and setting is a link.
func Installed(view *files.View, found installed.Inventory) Report {
	const ranksShown = 10
	link := func(piece message.Piece) (Phrase, bool) {
		path, _ := piece.Arg.(message.Path)
		link := phrase(piece.Text, "")
		link.Path, link.Line = path.Full, piece.Line
		return link, filepath.IsAbs(path.Full) && view.IsFile(path.Full)
	}
	report := Report{Title: message.New("Installed Skills").String()}
	for _, section := range found.Sections(math.MaxInt) {
		items := make([]Item, len(section.Items))
		for i, item := range section.Items {
			items[i] = Item{Label: printable(item.Label), Lines: linkedLines(message.Lines(item.Lines...).Pieces(), link)}
		}
		if !section.IsRanking || len(items) <= ranksShown {
			report.Sections = append(report.Sections, Section{Title: section.Title.String(), Items: items})
			continue
		}
		rest := message.New("The other %s", message.Number(len(items)-ranksShown))
		report.Sections = append(report.Sections,
			Section{Title: section.Title.String(), Items: items[:ranksShown]},
			Section{Title: rest.String(), Folded: true, Items: items[ranksShown:]})
	}
	for _, note := range found.Notes() {
		report.note(note)
	}
	return report
}
