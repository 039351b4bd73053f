// Package inventory formats the report of installed, and decides how much of it fits on one screen.
// It decides nothing about skills.
package inventory

import (
	"math"
	"slices"

	"skillsp/analysis/installed"
	"skillsp/cli/internal/terminal"
	"skillsp/internal/message"
	"skillsp/internal/text"
)

// The screen is fixed, so that the report is the same in a pipe. A longer line counts as several.
const (
	screenLines   = 40
	screenColumns = 120

	namesPerItem = 2
	itemsPerList = 5
)

// Whole prints every item.
func Whole(out *terminal.Writer, found installed.Inventory) {
	for _, section := range found.Sections(math.MaxInt) {
		printSection(out, section, len(section.Items))
	}
	for _, note := range found.Notes() {
		out.Say(note)
	}
}

// Screen prints all totals, and then as many of the first items of each list as fit.
func Screen(out *terminal.Writer, found installed.Inventory) {
	sections := found.Sections(namesPerItem)
	shown := fit(out, sections, len(found.Runtimes), screenLines-len(found.Notes())-1)
	isCut := false
	for i, section := range sections {
		printSection(out, section, shown[i])
		isCut = isCut || shown[i] < len(section.Items)
	}
	if isCut {
		out.Say(message.New("skillsp installed --all shows the rest, and skillsp explain NAME has the details of one skill."))
	}
	for _, note := range found.Notes() {
		out.Say(note)
	}
}

// fit returns the number of items to show of each section. The sections take turns.
func fit(out *terminal.Writer, sections []installed.Section, totals, room int) []int {
	shown := slices.Repeat([]int{1}, len(sections))
	if totals > 0 {
		shown[0] = totals
	}
	fits := func() bool {
		lines := 0
		for i, section := range sections {
			lines += height(out, section.Items[:shown[i]])
		}
		return lines <= room
	}
	for range itemsPerList {
		for i, section := range sections {
			if shown[i] >= min(len(section.Items), itemsPerList) {
				continue
			}
			shown[i]++
			if !fits() {
				shown[i]--
			}
		}
	}
	return shown
}

// height returns the lines that a section takes with some of its items.
func height(out *terminal.Writer, items []installed.Item) int {
	const titleAndGap, margins = 2, 4
	width := func(m message.Message) int { return text.Width(text.Printable(out.Render(m))) }
	lines, indent := titleAndGap, 0
	for _, item := range items {
		indent = max(indent, margins+width(item.Label))
	}
	for _, item := range items {
		for _, line := range item.Lines {
			lines += 1 + (indent+width(line)-1)/screenColumns
		}
	}
	return lines
}

func printSection(out *terminal.Writer, section installed.Section, shown int) {
	title := section.Title
	if shown < len(section.Items) {
		title = message.New("%s (%s of %s)", title, message.Number(shown), message.Number(len(section.Items)))
	}
	out.Printf("%s\n", out.Styled(terminal.Bold, title))
	var table []terminal.Row
	for _, item := range section.Items[:shown] {
		label := item.Label
		for _, line := range item.Lines {
			table = append(table, terminal.Row{{Text: label}, {Text: line}})
			label = message.Message{}
		}
	}
	out.Table(table)
	out.Printf("\n")
}
