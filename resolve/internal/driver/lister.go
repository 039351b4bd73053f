package driver

import (
	"skillsp/internal/message"
)

// Lister says how a runtime writes its listing.
type Lister struct {
	// Order sorts the rows, which come by rising rank. It may depend on IDs, sources
	// and shadowing, but not on any text of a skill. Without it they stay as they come.
	Order func([]*Draft)
	// OrdersHidden says that the hidden skills are sorted with the rows, and taken out afterwards.
	OrdersHidden bool

	Entry func(*Draft) EntryText   // as it is without a budget; nil if it depends on the budget, and then Fit has it
	Frame func([]EntryText) string // the whole text; nil if it depends on the budget, and then Fit has it

	// For a runtime that has a budget.
	Cost  func(*Draft) Cost // may be nil
	Fit   func(Rows) Fit
	Omits bool // the budget may leave a skill out altogether
}

// Cost is what an entry takes of a budget, in the runtime's own unit.
type Cost struct {
	Whole    int
	Shortest int // the cost of the shortest form of the entry
}

// Rows are the skills of a listing, in its order.
type Rows struct {
	Total Cost
	Len   func() int           // the number of rows
	At    func(row int) *Draft // the skill at a position, from 0
}

// Fit is how a budget is divided among the entries. It is made again after each edit, so it must build an
// entry only when it is asked for one.
type Fit struct {
	Budget Budget
	Entry  func(row int) EntryText
	// Bare saves building each entry, for a budget that takes either all of a row's text or none of it. It may be nil.
	Bare    func(row int) bool
	Omitted func(row int) bool       // required if Lister.Omits is set
	Whole   func(row int) EntryText  // required if Lister.Entry is nil
	Frame   func([]EntryText) string // required if Lister.Frame is nil
}

// EntryText is the text of an entry, and what is cut from it.
type EntryText struct {
	Text     string
	Estimate bool // it is a built-in skill's, whose text is known only by its length
	NameOnly bool // the user has chosen to leave its text out

	BuiltInLength int // the length of a built-in skill's text, in characters

	Cut         bool   // the model does not get the whole text; CutAt sets this and the fields below
	CutKey      string // the field that is cut
	Kept, Limit int    // how much of it stays, in bytes and in the runtime's unit
}

// EntryOf returns an entry with the given text.
func (d *Draft) EntryOf(text string) EntryText {
	return EntryText{Text: text, Estimate: d.Path == "", BuiltInLength: d.Summary.BuiltInLength}
}

// WholeEntry returns the lister's entry for the skill.
func (d *Draft) WholeEntry() EntryText { return d.Setup.Lister.Entry(d) }

// CutAt records that only some bytes of a field stay, because of a limit.
func (w *EntryText) CutAt(key string, kept, limit int) {
	w.Cut, w.CutKey, w.Kept, w.Limit = true, key, kept, limit
}

// Budget is how much of a listing a runtime allows, and how much the skills ask for.
type Budget struct {
	Unit          Unit
	Limit, Used   int
	ContextWindow int // the tokens from which the limit follows; 0 if it is fixed or set
}

// Unit is what a budget counts. Its value is a word of the JSON output.
type Unit string

// The units.
const (
	Characters Unit = "characters"
	Tokens     Unit = "tokens"
	Skills     Unit = "skills"
)

// Amount returns a number with the unit: "8,000 characters".
func (u Unit) Amount(n int) message.Message {
	switch u {
	case Tokens:
		return message.New("%s tokens", message.Number(n))
	case Skills:
		return message.New("%s skills", message.Number(n))
	default:
		return message.New("%s characters", message.Number(n))
	}
}
