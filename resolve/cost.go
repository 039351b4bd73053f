package resolve

import (
	"fmt"

	"skillsp/internal/text"
)

// costNotes tell the author where the model's copy of the text ends.
func (v *Verdict) costNotes() []Note {
	entry, ok := v.Entry()
	if !ok || !entry.Cut {
		return nil
	}
	r := v.reading
	note := Note{Kind: "summary-cut", Span: r.idSpan(), Impact: Advice, Effect: "cut the text here", Advice: "Put the words that matter first."}
	if value := r.doc.Front.Root.Get(entry.cutKey); value.Str() != "" {
		note.Span = value.Span
		if !r.harm.hit(entry.cutKey) && entry.kept < len(value.Text) {
			note.Span = value.Locate(r.doc.Text, text.Span{Start: entry.kept, End: len(value.Text)})
		}
	}
	note.Cause = "the model gets only the first " + text.Count(entry.limit, "character")
	if entry.Text != v.Runtime.entry(v).Text {
		budget := v.resolution.listing().Budget
		if note.Kind = "listing-over-budget"; entry.kept == 0 {
			note.Effect = "list this skill without its text"
		}
		note.Cause = fmt.Sprintf("the listing needs about %s %s, and the budget is %s", text.Number(budget.Used), budget.Unit, text.Number(budget.Limit))
		note.Advice = "Shorten or hide some skills; skillsp summary shows what each costs."
	}
	return []Note{note}
}
