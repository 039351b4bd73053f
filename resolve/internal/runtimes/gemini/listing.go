package gemini

import (
	"slices"

	"skillsp/internal/memo"
	"skillsp/resolve/internal/driver"
	"skillsp/resolve/internal/driver/listing"
)

const listingOpening = `# Available Agent Skills

You have access to the following specialized skills. To activate a skill and receive its detailed instructions, call the ` +
	"`activate_skill`" + ` tool with the skill's name.

<available_skills>`

// blankLines matches the runs of blank lines that Gemini CLI shortens everywhere in its system prompt.
var blankLines = memo.Regexp(`\n{3,}`)

func entryOf(d *driver.Draft) driver.EntryText {
	entry := listing.XMLEntry(d, "  ", "name", d.ID, "description", d.Summary.ListedText, "location", d.Path)
	entry.Text = blankLines().ReplaceAllLiteralString(entry.Text, "\n\n")
	return entry
}

func frame(entries []driver.EntryText) string {
	return listing.Enclosed(listingOpening, entries, "</available_skills>")
}

func order(drafts []*driver.Draft) {
	// A replacement keeps the place of the first skill that it replaces.
	place := func(d *driver.Draft) int {
		for _, other := range d.SameName(d.ID) {
			if other == d || other.IsReplacedBy(d) {
				return other.Source.Rank
			}
		}
		return d.Source.Rank
	}
	slices.SortStableFunc(drafts, func(a, b *driver.Draft) int { return place(a) - place(b) })
}
