package resolve

import (
	"regexp"
	"slices"
)

const geminiOpening = `# Available Agent Skills

You have access to the following specialized skills. To activate a skill and receive its detailed instructions, call the ` +
	"`activate_skill`" + ` tool with the skill's name.

<available_skills>`

// blankLines matches what Gemini CLI squeezes in its whole system prompt.
var blankLines = regexp.MustCompile(`\n{3,}`)

func geminiEntry(v *Verdict) Entry {
	entry := v.xmlEntry("  ", "name", v.ID, "description", v.reading.summary, "location", v.Path)
	entry.Text = blankLines.ReplaceAllLiteralString(entry.Text, "\n\n")
	return entry
}

func listGemini(_ *setup, verdicts []*Verdict) Listing {
	if len(verdicts) == 0 {
		return Listing{}
	}
	// A replacement keeps the place of the first skill that it replaces.
	place := func(v *Verdict) int {
		namesakes := v.resolution.namesakes(v.ID)
		return namesakes[slices.IndexFunc(namesakes, func(n *Verdict) bool { return n == v || n.ShadowedBy == v })].source.rank
	}
	slices.SortStableFunc(verdicts, func(a, b *Verdict) int { return place(a) - place(b) })
	return enclosed(geminiOpening, wholeEntries(verdicts), "</available_skills>")
}
