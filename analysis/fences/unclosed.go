package fences

import (
	"slices"
	"strings"

	"skillsp/analysis/finding"
	"skillsp/internal/change"
	"skillsp/internal/markdown"
	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/resolve"
	"skillsp/schema/rule"
	"skillsp/schema/skill"
)

// This file finds the fence that is the cause when the last block of a file never closes.

var swapEffect = message.New("This fence opens a block, so from here on prose reads as code and code as prose")

// Unclosed returns the fence of a block that is still open at the end of the file.
func Unclosed(doc *skill.Document) (markdown.Fence, bool) {
	fences := doc.Body().Fences
	if len(fences) == 0 {
		return markdown.Fence{}, false
	}
	last := fences[len(fences)-1]
	return last, !last.Closed && strings.TrimSpace(doc.Text[last.Span.End:]) == ""
}

// unclosedFinding reports the first place where prose clearly becomes code. It also returns the offset after which
// this cause explains all other problems with fences.
func (p prose) unclosedFinding() (finding.Finding, int) {
	fences := p.doc.Body().Fences
	last := len(fences) - 1
	first := firstSwapped(p.doc)
	if first < last && looksLikeEnd(p.doc, fences[first]) {
		return p.earlyStrayFinding(fences[:first], fences[first], fences[last])
	}
	if n, ok := firstNesting(p.doc, fences[:last], fences[last]); ok {
		effect := message.New("This fence never closes, so the rest of the file reads as code")
		severity := rule.Warning
		switch {
		case n.stray != fences[last]:
			effect = swapEffect
		case isEmptyBlock(p.doc, n.stray):
			effect = message.New("This fence opens an empty code block that never closes")
			severity = rule.Hint
		}
		f := p.strayFinding(n, rule.FenceUnclosed, effect)
		f.Severity = severity
		return f, n.outer.Opening.Start
	}
	// One swap alone may be a stray fence after a line of prose.
	hasHeading := func(f markdown.Fence) bool { return firstHeading(p.doc.Body().Code(f).Text) != "" }
	endsInLeadIn := text.EndsInAny(strings.TrimSpace(p.doc.Body().Code(fences[first]).Text), ":：")
	losesText := endsInLeadIn || !isEmptyBlock(p.doc, fences[last]) || slices.ContainsFunc(fences[first:last], hasHeading)
	if first < last-1 && losesText || first < last && hasHeading(fences[first]) {
		return p.missingEndFinding(fences[first]), fences[first].Opening.Start
	}
	return p.lastFenceFinding(fences[last]), fences[last].Opening.Start
}

// firstSwapped returns the index of the block from which code and prose are swapped up to the end of the file.
// From there on, each fence that closes a block has text directly under it, and the next fence, which opens a
// block, has no text under it.
func firstSwapped(doc *skill.Document) int {
	src := doc.Text
	fences := doc.Body().Fences
	i := len(fences) - 1
	for ; i > 0 && looksLikeEnd(doc, fences[i]); i-- {
		before := fences[i-1]
		opening := fences[i].Opening.Start
		under := text.NextLine(src, before.Span.End)
		if !before.Closed || src[before.Opening.Start] != src[opening] || under >= text.LineAt(src, opening).Start ||
			strings.Trim(text.LineAt(src, under).In(src), "> \t") == "" {
			break
		}
	}
	return i
}

// looksLikeEnd reports whether a fence has no language, and no text right under it.
func looksLikeEnd(doc *skill.Document, fence markdown.Fence) bool {
	code := doc.Body().Code(fence).Text
	return fence.Language == "" && strings.TrimSpace(text.LineAt(code, 0).In(code)) == ""
}

func isEmptyBlock(doc *skill.Document, fence markdown.Fence) bool {
	return strings.TrimSpace(doc.Body().Code(fence).Text) == ""
}

// paragraph matches a sentence, or a line that starts in bold, after an empty line.
var paragraph = memo.Regexp(`(?m)^[ \t]*\r?\n(?:\*\*\pL|(?:[-*] |\d+\. )?[\p{Lu}\p{Lo}].*[.!?。！？：]\r?$)`)

// containsProse reports whether a block clearly contains more than its own code.
func containsProse(doc *skill.Document, fence markdown.Fence) bool {
	code := doc.Body().Code(fence).Text
	_, opensAnother := openingIn(doc, fence)
	return !isEmptyBlock(doc, fence) && (looksLikeEnd(doc, fence) || opensAnother || firstHeading(code) != "" || paragraph().MatchString(code))
}

// earlyStrayFinding is the finding on a fence that was meant to end a block but opens one, so that all later
// fences do the opposite of what was meant.
func (p prose) earlyStrayFinding(before []markdown.Fence, stray, last markdown.Fence) (finding.Finding, int) {
	if n, ok := firstNesting(p.doc, before, stray); ok {
		return p.strayFinding(n, rule.FenceUnclosed, swapEffect), n.outer.Opening.Start
	}
	return finding.Finding{
		Span: stray.Opening, Severity: rule.Warning, Rule: rule.FenceUnclosed,
		Message: message.Sentences(message.Sentence(swapEffect), message.New("Remove it, or add the opening fence that it is meant to close.")),
		Related: []resolve.Place{{Path: p.path, Span: last.Opening, Label: message.New("the fence that is left open")}},
		Fixes:   []change.Set{change.Guess(message.New("Remove the fence"), p.path, text.Edit{Span: stray.Opening})},
	}, stray.Opening.Start
}

// missingEndFinding is the finding on a block that is ended by the opening fence of the next block.
func (p prose) missingEndFinding(fence markdown.Fence) finding.Finding {
	end := text.LineAt(p.doc.Text, fence.Span.End)
	return finding.Finding{
		Span: fence.Opening, Severity: rule.Warning, Rule: rule.FenceUnclosed,
		Message: message.New(
			"This block continues to the fence on line %d, which is meant to open the next block, so prose reads as code and code as prose. End the block with %s where its code ends.",
			p.lineOf(end.Start), fenceMarker(fence.Opening.In(p.doc.Text))),
		Related: []resolve.Place{{Path: p.path, Span: end, Label: message.New("the fence that ends it")}},
	}
}

// lastFenceFinding is the finding on an unclosed fence that is itself the mistake.
func (p prose) lastFenceFinding(fence markdown.Fence) finding.Finding {
	src := p.doc.Text
	f := finding.Finding{Span: fence.Opening, Severity: rule.Hint, Rule: rule.FenceUnclosed}
	if fence.Language == "" && isEmptyBlock(p.doc, fence) {
		f.Message = message.New("This fence opens an empty code block that never closes. Remove it.")
		f.Fixes = []change.Set{change.Guess(message.New("Remove the fence"), p.path, text.Edit{Span: fence.Opening})}
		return f
	}
	if containsProse(p.doc, fence) {
		f.Severity = rule.Warning
	}
	lead := src[text.LineAt(src, fence.Opening.Start).Start:fence.Opening.Start]
	indent := strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, strings.TrimPrefix(lead, text.BOM))
	marker := fenceMarker(fence.Opening.In(src))
	f.Message = message.New("This fence never closes, so the rest of the file reads as code. End the block with %s.", marker)
	f.Fixes = []change.Set{change.Guess(message.New("Close the fence at the end of the file"), p.path,
		text.Edit{Span: text.At(fence.Span.End), New: text.EOL(src) + indent + marker})}
	return f
}

// firstNesting finds the likely cause of a stray bare fence: an earlier block that contains an opening fence as
// long as its own. If a stray fence opens that earlier block too, the block inside it is valid, and the cause is
// even earlier.
func firstNesting(doc *skill.Document, before []markdown.Fence, stray markdown.Fence) (first nesting, found bool) {
	for _, fence := range slices.Backward(before) {
		if stray.Language != "" {
			break
		}
		inner, hasInner := openingIn(doc, fence)
		if !hasInner || doc.Text[fence.Opening.Start] != doc.Text[stray.Opening.Start] {
			continue
		}
		n := nesting{fence, stray, inner}
		if found && !looksLikeEnd(doc, stray) {
			if n.closesAll(doc) {
				first = n
			}
			break
		}
		first = n
		found = true
		stray = fence
	}
	return first, found
}

// closesAll reports whether the edits leave no fence open.
func (n nesting) closesAll(doc *skill.Document) bool {
	_, open := Unclosed(doc.WithText(text.Apply(doc.Text, n.edits(doc.Text))))
	return !open
}
