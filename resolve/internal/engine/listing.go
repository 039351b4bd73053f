package engine

import (
	"slices"
	"unicode/utf8"

	"skillsp/internal/files"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tokens"
	"skillsp/resolve/internal/driver"
)

// Listing is the summary of all listed skills, as a runtime sends it to the model.
type Listing struct {
	Runtime *Runtime
	Text    string
	Budget  *driver.Budget // nil if the runtime has no budget
	Entries []Entry
}

// Entry is one skill's part of a listing.
type Entry struct {
	ID, Path, Text string
	Cut            bool // the model does not get the whole text
	Estimate       bool // it is a built-in skill's, whose text is known only by its length
	Command        bool // it is a command's, not a skill's

	builtInLength     int // the length of a built-in skill's text, in characters
	shown, lost       string
	draft             *draft
	view              *files.View
	plugin, pluginDir string
}

// Body returns the part of the file that the model gets once it has chosen the
// skill, as written. It is "" for a built-in skill. It may have to read the file again.
func (e Entry) Body() string {
	if e.draft == nil {
		return ""
	}
	setup := e.draft.setup
	doc := setup.readIn(e.view, e.draft.member).Doc
	if setup.Model.SendsWholeFile && !e.Command {
		return doc.Text
	}
	return doc.BodySpan.In(doc.Text)
}

// Plugin returns the name and the folder of the plugin that brings the skill, if any.
func (e Entry) Plugin() (name, dir string) { return e.plugin, e.pluginDir }

// Summary returns the text by which the model chooses the skill, without the
// entry's markup: the part that it gets, and the part that is cut off.
func (e Entry) Summary() (shown, lost string) { return e.shown, e.lost }

// A built-in skill's text is taken to have this many characters for each token.
const charactersPerToken = 4

// Tokens returns the entry's cost.
func (e Entry) Tokens() int { return tokens.Count(e.Text) + e.builtInLength/charactersPerToken }

// Tokens returns the listing's cost.
func (l Listing) Tokens() int {
	total := tokens.Count(l.Text)
	for _, e := range l.Entries {
		total += e.builtInLength / charactersPerToken
	}
	return total
}

// shortfall says that the listing is over its budget.
func (res *resolution) shortfall() message.Message {
	return res.overBudget.Get(func() message.Message {
		b := res.fitted().Budget
		return message.New("the listing needs about %s, and the budget is %s", b.Unit.Amount(b.Used), message.Number(b.Limit))
	})
}

func (d *draft) entry(view *files.View, w driver.EntryText) Entry {
	e := Entry{
		ID: d.ID, Path: d.Path, Text: w.Text, Cut: w.Cut, Estimate: w.Estimate, Command: d.Summary.Command,
		builtInLength: w.BuiltInLength, shown: d.Summary.ListedText, draft: d, view: view,
	}
	if src := d.Source; src != nil && src.Plugin != "" {
		e.plugin = pluginName(src)
		e.pluginDir = src.Plugin
	}
	if w.NameOnly {
		e.shown, e.lost = "", e.shown
	} else if w.Cut {
		kept := w.Kept
		if w.CutKey != d.Summary.ListedKey { // a second field follows the description
			kept += len(d.Summary.Description) + len(" - ")
		}
		kept = max(0, min(kept, len(e.shown)))
		for kept > 0 && kept < len(e.shown) && !utf8.RuneStart(e.shown[kept]) { // the count was made after spaces were collapsed
			kept--
		}
		e.shown, e.lost = e.shown[:kept], e.shown[kept:]
	}
	return e
}

// order is the position of each member of a table in its listing.
type order struct {
	numbers   []int32 // of the members, by position
	positions []int32 // by member
}

func (t *table) ordered() order {
	return t.order.Get(func() order {
		lister := &t.setup.Lister
		drafts := slices.DeleteFunc(slices.Clone(t.drafts), func(d *draft) bool {
			return !d.isRow() && (d.Status != driver.Hidden || !lister.OrdersHidden)
		})
		if lister.Order != nil {
			sorted, owners := forRuntime(drafts), ownersOf(drafts)
			lister.Order(sorted)
			for i, d := range sorted {
				drafts[i] = owners[d]
			}
		}
		drafts = slices.DeleteFunc(drafts, func(d *draft) bool { return d.Status == driver.Hidden })
		o := order{make([]int32, len(drafts)), make([]int32, len(t.drafts))}
		for i, d := range drafts {
			number := t.numberOf(d)
			o.numbers[i] = int32(number)
			o.positions[number] = int32(i)
		}
		return o
	})
}

func (t *table) position(d *draft) int { return int(t.ordered().positions[t.numberOf(d)]) }

func (t *table) fitted() driver.Fit {
	return t.fit.Get(func() driver.Fit {
		numbers := t.ordered().numbers
		return t.setup.Lister.Fit(driver.Rows{
			Total: t.total,
			Len:   func() int { return len(numbers) },
			At:    func(row int) *driver.Draft { return &t.drafts[numbers[row]].Draft },
		})
	})
}

// omits reports whether the budget has no room at all for a skill.
func (t *table) omits(d *draft) bool {
	return t.setup.Lister.Omits && d.isRow() && t.fitted().Omitted(t.position(d))
}

// wholeOf returns a skill's entry as it is without a budget.
func (t *table) wholeOf(d *draft) driver.EntryText {
	if t.setup.Lister.Entry == nil {
		return t.fitted().Whole(t.position(d))
	}
	return d.WholeEntry()
}

// entryTextOf returns a skill's entry as the model gets it.
func (t *table) entryTextOf(d *draft) driver.EntryText {
	if t.setup.Lister.Fit == nil || t.partial || !d.isRow() {
		return t.wholeOf(d)
	}
	return t.fitted().Entry(t.position(d))
}

func (res *resolution) listing() Listing {
	return res.listed.Get(func() Listing {
		listing := Listing{Runtime: res.setup.runtime.program()}
		frame := res.setup.Lister.Frame
		if res.setup.Lister.Fit != nil {
			listing.Budget = new(res.fitted().Budget)
			if frame == nil {
				frame = res.fitted().Frame
			}
		}
		var entryTexts []driver.EntryText
		for _, number := range res.ordered().numbers {
			if d := res.drafts[number]; !res.omits(d) {
				w := res.entryTextOf(d)
				entryTexts = append(entryTexts, w)
				listing.Entries = append(listing.Entries, d.entry(res.site.View, w))
			}
		}
		listing.Text = frame(entryTexts)
		return listing
	})
}

// Entry returns the skill's entry in the listing, if it is listed.
func (v *Verdict) Entry() (Entry, bool) {
	if v.Status != driver.Listed {
		return Entry{}, false
	}
	if v.SameAs != nil {
		return v.SameAs.Entry()
	}
	return v.draft.entry(v.view, v.resolution.entryTextOf(v.draft)), true
}

// WholeEntry returns the entry that the skill would have if it were listed and there were no budget. The
// entry has no Text if the runtime can write entries only for a whole listing.
func (v *Verdict) WholeEntry() Entry {
	d := v.draft
	if d.Summary.ListedText == "" || v.resolution == nil || d.setup.Lister.Entry == nil {
		return d.entry(v.view, driver.EntryText{})
	}
	return d.entry(v.view, d.WholeEntry())
}

// Summary returns the field by which the model chooses the skill, and its text.
func (v *Verdict) Summary() (key, value string) {
	if r := v.draft.Summary; v.Status == driver.Listed && r.ListedKey != "" {
		return r.ListedKey, r.ListedText
	}
	return "", ""
}

// SummarySpan returns the place of the field that Summary names.
func (v *Verdict) SummarySpan() text.Span { return v.draft.member.summary.listedAt }
