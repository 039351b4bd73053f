package engine

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// costNotes tell the author what the model does not get. Of all skills that lose text to the budget, one
// carries a note for them all.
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

// cutNotes say where the model's copy of the text ends.
func (v *Verdict) cutNotes() []driver.Note {
	d, r := v.draft, v.draft.member.summary
	if v.resolution.omits(d) {
		return []driver.Note{{
			Rule: rule.ListingOverBudget, Span: r.IDAt, Impact: driver.Remark,
			Effect: message.New("leave this %s off the model's list", driver.Noun), Cause: v.Reason, Advice: hideAdvice,
		}}
	}
	if v.Status != driver.Listed || v.SameAs != nil {
		return nil
	}
	entry := v.resolution.entryTextOf(d)
	if !entry.Cut {
		return nil
	}
	note := driver.Note{
		Rule: rule.SummaryCut, Span: r.listedCutAt, Impact: driver.Advice,
		Effect: message.New("cut the text here"),
		Cause:  message.New("the model gets only the first %s", message.Count(entry.Limit, "character")),
		Advice: message.New("Put the most important words first."),
	}
	if entry.Kept > 0 || entry.CutKey != r.ListedKey {
		note.Span = cutSpan(v.reading(), entry)
	}
	whole := v.resolution.wholeOf(d)
	isPublished := d.Source.Layer == driver.PluginLayer && !r.Command
	length := text.CodePoints.Len(v.Description)
	switch {
	case isPublished && whole.CutKey == "description" && length > maxDescriptionLength:
		note.Span = v.reading().Doc.ValueSpan("description")
		note.Impact = driver.Alters
		note.Effect = message.New("cut this description")
		note.Cause = message.New("it has %s, the model gets only the first %s, and the open format allows a published skill %s",
			message.Count(length, "character"), message.Number(whole.Limit), message.Number(maxDescriptionLength))
		note.Advice = message.New("Shorten it.")
	case entry.Text != whole.Text:
		note.Rule = rule.ListingOverBudget
		note.Impact = driver.Remark
		if entry.Kept == 0 {
			note.Effect = message.New("list this %s without its description", driver.Noun)
		}
		note.Cause = v.resolution.shortfall()
		note.Advice = shortenAdvice
	}
	return []driver.Note{note}
}

// cutSpan returns the text that is cut from an entry, or the nearest place that is known.
func cutSpan(r *driver.Reading, entry driver.EntryText) text.Span {
	value := r.Doc.Front.Root.Get(entry.CutKey)
	switch {
	case value.Str() == "":
		return r.IDSpan()
	case r.Misreading.Affects(entry.CutKey) || entry.Kept >= len(value.Text):
		return value.Span
	default:
		return value.Locate(r.Doc.Text, text.Span{Start: entry.Kept, End: len(value.Text)})
	}
}

// maxDescriptionLength is the open format's limit for a description, in characters.
const maxDescriptionLength = 1024
