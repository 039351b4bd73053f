package resolve

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/internal/tokens"
)

// Listing is the summary of all listed skills, as a runtime sends it to the model.
type Listing struct {
	Runtime *Runtime
	Text    string
	Budget  *Budget // nil if the runtime has none
	Entries []Entry

	omitted []*Verdict // for which the budget has no room at all
}

// Budget is how much of a listing a runtime allows, and how much the skills ask for.
type Budget struct {
	Unit        string
	Limit, Used int
}

// Entry is one skill's part of a listing.
type Entry struct {
	ID, Path, Text string
	Cut            bool // the model does not get the whole text
	Estimate       bool // it is a built-in skill's, whose text is known only by its length

	unseen      int    // the characters of that text
	cutKey      string // the field that is cut
	kept, limit int    // how much of it stays, in bytes and in the runtime's unit
}

// A built-in skill's text is taken to have this many characters for each token.
const charactersPerToken = 4

// Tokens returns the entry's cost.
func (e Entry) Tokens() int { return tokens.Count(e.Text) + e.unseen/charactersPerToken }

// Tokens returns the listing's cost.
func (l Listing) Tokens() int {
	total := tokens.Count(l.Text)
	for _, e := range l.Entries {
		total += e.unseen / charactersPerToken
	}
	return total
}

func (v *Verdict) entryOf(text string) Entry {
	return Entry{ID: v.ID, Path: v.Path, Text: text, Estimate: v.Path == "", unseen: v.reading.unseen}
}

// bareEntry is an entry from which the budget has taken the whole text.
func (v *Verdict) bareEntry(text string) Entry {
	entry := v.entryOf(text)
	entry.unseen = 0
	entry.cutAt(v.reading.summaryKey, 0, 0)
	return entry
}

func (e *Entry) cutAt(key string, kept, limit int) {
	e.Cut, e.cutKey, e.kept, e.limit = true, key, kept, limit
}

// Entry returns the skill's entry in the listing, if it is listed.
func (v *Verdict) Entry() (Entry, bool) {
	if v.Status != Listed {
		return Entry{}, false
	}
	if v.Runtime.budgeted && !v.resolution.partial {
		if entries := v.resolution.listing().Entries; v.position > 0 {
			return entries[v.position-1], true
		}
	}
	return v.Runtime.entry(v), true
}

// hideOmitted settles the listing, and hides the skills that it has no room for.
func (res *resolution) hideOmitted() {
	listing := res.listing()
	for _, v := range listing.omitted {
		budget := listing.Budget
		v.hide("the listing needs about " + text.Number(budget.Used) + " " + budget.Unit + ", and the budget is " + text.Number(budget.Limit))
		v.notes = append(v.notes, Note{
			Kind: "listing-over-budget", Span: v.reading.idSpan(), Impact: Advice, Effect: "leave this skill off the model's list",
			Cause: v.Reason, Advice: "Hide some skills; skillsp summary shows what each costs.",
		})
	}
}

// Summary returns the field by which the model chooses the skill, and its text.
func (v *Verdict) Summary() (key, text string) {
	if v.Status != Listed || v.reading.summaryKey == "" {
		return "", ""
	}
	return v.reading.summaryKey, v.reading.summary
}

// enclosed returns a listing of entries, one under the other, between two lines.
func enclosed(opening string, entries []Entry, closing string) Listing {
	lines := append(make([]string, 0, len(entries)+2), opening)
	for _, entry := range entries {
		lines = append(lines, entry.Text)
	}
	if closing != "" {
		lines = append(lines, closing)
	}
	return Listing{Text: strings.Join(lines, "\n"), Entries: entries}
}

// wholeEntries returns each skill's entry as it is without a budget.
func wholeEntries(verdicts []*Verdict) []Entry {
	entries := make([]Entry, len(verdicts))
	for i, v := range verdicts {
		entries[i] = v.Runtime.entry(v)
	}
	return entries
}

func availableSkills(_ *setup, verdicts []*Verdict) Listing {
	return enclosed("<available_skills>", wholeEntries(verdicts), "</available_skills>")
}

// xmlEntry writes <skill> with pairs of element name and text, unescaped.
func (v *Verdict) xmlEntry(indent string, pairs ...string) Entry {
	var out strings.Builder
	out.WriteString(indent + "<skill>\n")
	for pair := range slices.Chunk(pairs, 2) {
		out.WriteString(indent + "  <" + pair[0] + ">" + pair[1] + "</" + pair[0] + ">\n")
	}
	return v.entryOf(out.String() + indent + "</skill>")
}
