package engine

import (
	"slices"

	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/schema/rule"
)

// costNotes tell the author what the model does not get. One skill speaks for all that the budget costs text.
func (v *Verdict) costNotes() []Note {
	notes := v.cutNotes()
	if len(notes) == 0 {
		return nil
	}
	if all, ok := v.resolution.budgetNote(v.draft); ok {
		return append(slices.DeleteFunc(notes, func(n Note) bool { return n.Rule == rule.ListingOverBudget }), all)
	}
	return notes
}

// cutNotes tell where the model's copy of the text ends.
func (v *Verdict) cutNotes() []Note {
	d, r := v.draft, v.draft.Reading
	if v.resolution.omits(d) {
		return []Note{{
			Rule: rule.ListingOverBudget, Span: r.IDSpan(), Impact: Remark, Effect: message.New("leave this skill off the model's list"),
			Cause: v.Reason, Advice: message.TODO(hideAdvice),
		}}
	}
	if v.Status != Listed || v.SameAs != nil {
		return nil
	}
	entry := v.resolution.wordingOf(d)
	if !entry.cut {
		return nil
	}
	note := Note{Rule: rule.SummaryCut, Span: r.IDSpan(), Impact: Advice, Effect: message.New("cut the text here"), Advice: message.New("Put the words that matter first.")}
	if value := r.Doc.Front.Root.Get(entry.cutKey); value.Str() != "" {
		note.Span = value.Span
		if !r.Misreading.Hit(entry.cutKey) && entry.kept < len(value.Text) {
			note.Span = value.Locate(r.Doc.Text, text.Span{Start: entry.kept, End: len(value.Text)})
		}
	}
	note.Cause = message.New("the model gets only the first %s", message.Count(entry.limit, "character"))
	if whole := v.resolution.wholeOf(d); d.Source.Layer == PluginLayer && !r.Command && whole.cutKey == "description" && text.CodePoints.Len(v.Description) > maxDescriptionLength {
		note.Span, note.Impact = r.Doc.ValueSpan("description"), Alters
		note.Effect, note.Advice = message.New("cut this description"), message.New("Shorten it.")
		note.Cause = message.New("it has %s, the model gets only the first %s, and the open format allows a published skill %s", message.Count(text.CodePoints.Len(v.Description), "character"), message.Number(whole.limit), message.Number(maxDescriptionLength))
	} else if entry.Text != whole.Text {
		note.Rule, note.Impact = rule.ListingOverBudget, Remark
		if entry.kept == 0 {
			note.Effect = message.New("list this skill without its text")
		}
		note.Cause = message.TODO(v.resolution.fitted().Budget.shortfall())
		note.Advice = message.TODO(shortenAdvice)
	}
	return []Note{note}
}

// The open format's limits, in characters.
const (
	MaxNameLength        = 64
	maxDescriptionLength = 1024
)
