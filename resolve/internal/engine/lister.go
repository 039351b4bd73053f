package engine

import (
	"slices"
	"strings"
)

// Lister says how a runtime words its listing.
type Lister struct {
	// Order sorts the rows, which come by rising rank. It may go by IDs, sources
	// and who shadows whom, but not by a text. Without it they stay as they come.
	Order func([]*Draft)
	// OrdersHidden says that the hidden skills are sorted with the rows, and taken out afterwards.
	OrdersHidden bool

	Entry func(*Draft) Wording   // as it is without a budget; nil if only the fit can tell
	Frame func([]Wording) string // the whole text; nil if only the fit can tell

	// For a runtime that has a budget.
	Cost  func(*Draft) Cost // may be nil
	Fit   func(Rows) Fit
	Omits bool // the budget may leave a skill out altogether
}

// Cost is what an entry takes of a budget, in the runtime's own unit.
type Cost struct {
	Whole int
	Bare  int // when the budget has taken all that it can
}

func (c Cost) plus(other Cost, times int) Cost {
	return Cost{c.Whole + times*other.Whole, c.Bare + times*other.Bare}
}

// Rows are the skills of a listing, in its order.
type Rows struct {
	Total Cost

	drafts  []*Draft
	numbers []int32
}

// Len returns the number of rows.
func (r Rows) Len() int { return len(r.numbers) }

// At returns the skill at a position, from 0.
func (r Rows) At(i int) *Draft { return r.drafts[r.numbers[i]] }

// Fit is how a budget is shared out. It is made anew after each edit, so it
// words an entry only when it is asked for one.
type Fit struct {
	Budget  Budget
	Entry   func(row int) Wording
	Omitted func(row int) bool     // if the lister omits
	Whole   func(row int) Wording  // if the lister has no entry
	Frame   func([]Wording) string // if the lister has none
}

// Wording is the text of an entry, and what is cut from it.
type Wording struct {
	Text     string
	Estimate bool // it is a built-in skill's, whose text is known only by its length
	NameOnly bool // the user has chosen to leave its text out

	Unseen      int // the characters of that text
	cut         bool
	cutKey      string // the field that is cut
	kept, limit int    // how much of it stays, in bytes and in the runtime's unit
}

// EntryOf returns an entry with the given text.
func (d *Draft) EntryOf(text string) Wording {
	return Wording{Text: text, Estimate: d.Path == "", Unseen: d.Reading.Unseen}
}

// BareEntry is an entry from which the budget has taken the whole text.
func (d *Draft) BareEntry(text string) Wording {
	entry := d.EntryOf(text)
	entry.Unseen = 0
	entry.CutAt(d.Reading.SummaryKey, 0, 0)
	return entry
}

// WholeEntry returns the lister's entry for the skill.
func (d *Draft) WholeEntry() Wording {
	return d.whole.Get(func() Wording { return d.Setup.Lister.Entry(d) })
}

// CutAt records that only some bytes of a field stay, because of a limit.
func (w *Wording) CutAt(key string, kept, limit int) {
	w.cut, w.cutKey, w.kept, w.limit = true, key, kept, limit
}

// XMLEntry writes <skill> with pairs of element name and text, unescaped.
func (d *Draft) XMLEntry(indent string, pairs ...string) Wording {
	var out strings.Builder
	out.WriteString(indent + "<skill>\n")
	for pair := range slices.Chunk(pairs, 2) {
		out.WriteString(indent + "  <" + pair[0] + ">" + pair[1] + "</" + pair[0] + ">\n")
	}
	return d.EntryOf(out.String() + indent + "</skill>")
}

// Enclosed returns entries, one under the other, between two lines.
func Enclosed(opening string, entries []Wording, closing string) string {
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
func AvailableSkills(entries []Wording) string {
	return Enclosed("<available_skills>", entries, "</available_skills>")
}

// UnlessEmpty returns a frame that is left out if no skill is listed.
func UnlessEmpty(frame func([]Wording) string) func([]Wording) string {
	return func(entries []Wording) string {
		if len(entries) == 0 {
			return ""
		}
		return frame(entries)
	}
}
