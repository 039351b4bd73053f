// Package listing has the entries, frames and sort order that the listings of several
// runtimes share. It must not know any one runtime, or how a budget is applied.
package listing

import (
	"slices"
	"strings"

	"skillsp/resolve/internal/driver"
)

// BareEntry is an entry from which the budget has taken the whole text.
func BareEntry(d *driver.Draft, text string) driver.EntryText {
	entry := d.EntryOf(text)
	entry.BuiltInLength = 0
	entry.CutAt(d.Summary.ListedKey, 0, 0)
	return entry
}

// XMLEntry writes <skill> with pairs of element name and text, unescaped.
func XMLEntry(d *driver.Draft, indent string, pairs ...string) driver.EntryText {
	var out strings.Builder
	out.WriteString(indent + "<skill>\n")
	for pair := range slices.Chunk(pairs, 2) {
		out.WriteString(indent + "  <" + pair[0] + ">" + pair[1] + "</" + pair[0] + ">\n")
	}
	return d.EntryOf(out.String() + indent + "</skill>")
}

// Enclosed returns entries, one under the other, between two lines.
func Enclosed(opening string, entries []driver.EntryText, closing string) string {
	lines := append(make([]string, 0, len(entries)+2), opening)
	for _, entry := range entries {
		lines = append(lines, entry.Text)
	}
	if closing != "" {
		lines = append(lines, closing)
	}
	return strings.Join(lines, "\n")
}

// AvailableSkills is the frame that the open format suggests.
func AvailableSkills(entries []driver.EntryText) string {
	return Enclosed("<available_skills>", entries, "</available_skills>")
}

// UnlessEmpty returns a frame that is left out if no skill is listed.
func UnlessEmpty(frame func([]driver.EntryText) string) func([]driver.EntryText) string {
	return func(entries []driver.EntryText) string {
		if len(entries) == 0 {
			return ""
		}
		return frame(entries)
	}
}
