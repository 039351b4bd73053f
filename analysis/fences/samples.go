package fences

import (
	"slices"
	"strings"

	"skillsp/internal/markdown"
	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// TruncatedSamples returns the rest of each Markdown sample that a nested fence has ended early: the text up to the bare
// fence that was meant to end it.
func TruncatedSamples(doc *skill.Document) (rests []text.Span) {
	start := -1
	for _, fence := range doc.Body().Fences {
		if start >= 0 && fence.Language == "" && (isEmptyBlock(doc, fence) || containsProse(doc, fence)) {
			rests = append(rests, text.Span{Start: start, End: fence.Opening.Start})
			start = -1
		}
		if start < 0 && cutsSample(doc, fence) {
			start = fence.Span.End
		}
	}
	return rests
}

// cutsSample reports whether a block ends inside a Markdown sample. The sample is the block itself, or one whose
// opening fence is inside the block.
func cutsSample(doc *skill.Document, fence markdown.Fence) bool {
	isMarkdown := func(language string) bool {
		return slices.Contains([]string{"markdown", "md"}, strings.ToLower(strings.Trim(language, "`~ ")))
	}
	code := doc.Body().Code(fence).Text
	marker := fenceMarker(fence.Opening.In(doc.Text))
	inner, ok := openingInCode(code, marker)
	if !ok || isMarkdown(fence.Language) {
		return ok
	}
	_, nestsAnother := openingInCode(code[inner.End:], marker)
	return isMarkdown(inner.In(code)) && nestsAnother
}
