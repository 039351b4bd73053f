package proof

import (
	"slices"

	"skillsp/internal/text"
	"skillsp/schema/skill"
)

// repairsTag reports whether an edit is at the wrong part of a malformed tag.
func repairsTag(body *skill.Body, edit text.Edit) bool {
	return slices.ContainsFunc(body.MalformedTags, func(tag skill.MalformedTag) bool { return tag.Span.Touches(edit.Start) })
}

// changesOnlyCode reports whether each edit is within a fence or a <code> block, and replaces no path.
func changesOnlyCode(doc *skill.Document, edits []text.Edit) bool {
	for _, edit := range edits {
		block, inCode := doc.BlockAt(edit.Start)
		if !inCode || edit.End > block.Span.End || len(doc.Body().ReferencesIn(edit.Span)) > 0 {
			return false
		}
	}
	return true
}

// sameBlocks reports whether two documents have as many fences and <code> blocks.
func sameBlocks(old, now *skill.Document) bool {
	return len(old.Body().Fences) == len(now.Body().Fences) && len(old.CodeBlocks()) == len(now.CodeBlocks())
}
