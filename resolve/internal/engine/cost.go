package engine

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// costNotes tell the author what the model does not get. One skill speaks for all that the budget costs text.
func (v *Verdict) costNotes() []driver.Note {
	notes := v.cutNotes()
	if len(notes) == 0 {
		return nil
	}
	if all, ok := v.resolution.budgetNote(v.draft); ok {
		return append(slices.DeleteFunc(notes, func(n driver.Note) bool { return n.Rule == rule.ListingOverBudget }), all)
	}
	return notes
}

// cutNotes tell where the model's copy of the text ends.
func (v *Verdict) cutNotes() []driver.Note {
	d, r := v.draft, v.draft.Reading
	if v.resolution.omits(d) {
		return []driver.Note{{
			Rule: rule.ListingOverBudget, Span: r.IDSpan(), Impact: driver.Remark, Effect: message.New("leave this %s off the model's list", driver.Noun),
			Cause: v.Reason, Advice: hideAdvice,
		}}
	}
	if v.Status != driver.Listed || v.SameAs != nil {
		return nil
	}
	entry := v.resolution.wordingOf(d)
	if !entry.Cut {
		return nil
	}
	note := driver.Note{Rule: rule.SummaryCut, Span: r.IDSpan(), Impact: driver.Advice, Effect: message.New("cut the text here"), Advice: message.New("Put the words that matter first.")}
	if value := r.Doc.Front.Root.Get(entry.CutKey); value.Str() != "" {
		note.Span = value.Span
		if !r.Misreading.Hit(entry.CutKey) && entry.Kept < len(value.Text) {
			note.Span = value.Locate(r.Doc.Text, text.Span{Start: entry.Kept, End: len(value.Text)})
		}
	}
	note.Cause = message.New("the model gets only the first %s", message.Count(entry.Limit, "character"))
	if whole := v.resolution.wholeOf(d); d.Source.Layer == driver.PluginLayer && !r.Command && whole.CutKey == "description" && text.CodePoints.Len(v.Description) > maxDescriptionLength {
		note.Span, note.Impact = r.Doc.ValueSpan("description"), driver.Alters
		note.Effect, note.Advice = message.New("cut this description"), message.New("Shorten it.")
		note.Cause = message.New("it has %s, the model gets only the first %s, and the open format allows a published skill %s", message.Count(text.CodePoints.Len(v.Description), "character"), message.Number(whole.Limit), message.Number(maxDescriptionLength))
	} else if entry.Text != whole.Text {
		note.Rule, note.Impact = rule.ListingOverBudget, driver.Remark
		if entry.Kept == 0 {
			note.Effect = message.New("list this %s without its text", driver.Noun)
		}
		note.Cause = shortfall(v.resolution.fitted().Budget)
		note.Advice = shortenAdvice
	}
	return []driver.Note{note}
}

// maxDescriptionLength is the open format's limit for a description, in characters.
const maxDescriptionLength = 1024
