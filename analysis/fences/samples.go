package fences

import (
	"slices"
	"strings"

	"skillsp/internal/markdown"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// CutSamples returns what remains of each sample of Markdown after a nested fence has
// ended it: the text up to the bare fence that was meant to.
func CutSamples(doc *skill.Document) (rests []text.Span) {
	start := -1
	for _, fence := range doc.Body().Fences {
		if start >= 0 && fence.Language == "" && (isEmptyBlock(doc, fence) || holdsProse(doc, fence)) {
			rests, start = append(rests, text.Span{Start: start, End: fence.Opening.Start}), -1
		}
		if start < 0 && cutsSample(doc, fence) {
			start = fence.Span.End
		}
	}
	return rests
}

// cutsSample reports whether a block ends within a sample of Markdown: its own, or one whose opening it has swallowed.
func cutsSample(doc *skill.Document, fence markdown.Fence) bool {
	isMarkdown := func(language string) bool {
		return slices.Contains([]string{"markdown", "md"}, strings.ToLower(strings.Trim(language, "`~ ")))
	}
	code, marker := doc.Body().Code(fence).Text, fenceMarker(fence.Opening.In(doc.Text))
	inner, ok := openingInCode(code, marker)
	if !ok || isMarkdown(fence.Language) {
		return ok
	}
	_, nestsAnother := openingInCode(code[inner.End:], marker)
	return isMarkdown(inner.In(code)) && nestsAnother
}
