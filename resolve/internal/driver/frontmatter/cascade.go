package frontmatter

import (
	"slices"

	"skillsp/internal/text"
	"skillsp/internal/tree"
	"skillsp/resolve/internal/driver"
	"skillsp/schema/rule"
)

// This file keeps one syntax error from giving a finding on each line after it.

// isRunOn reports whether a span follows an unindented line that is not a field.
// Such lines continue the text above them, and only the first one is reported.
func (d *defects) isRunOn(span text.Span) bool {
	return slices.ContainsFunc(d.doc.Front.Problems, func(p tree.Problem) bool {
		unindented := text.LineAt(d.doc.Text, p.Span.Start).Start == p.Span.Start
		return p.Unread && unindented && p.Span.Start < span.Start && !d.isProse(p.Span)
	})
}

// proseLines returns the pairs that only look like fields, as `user: "Hello"` does in
// a description that continues without indentation. No runtime knows their keys, and they
// follow either a line that is not a field or, if their key repeats, any syntax error.
func (d *defects) proseLines() (lines []text.Span) {
	front := d.doc.Front
	if len(front.Problems) == 0 {
		return nil
	}
	pairs, uses := driver.Capped(front.Root.Entries()), map[string]int{}
	for _, pair := range pairs {
		uses[pair.Key.Text]++
	}
	for _, pair := range pairs {
		repeats := uses[pair.Key.Text] > 1 && pair.Key.Span.Start > front.Problems[0].Span.Start
		if (repeats || d.isRunOn(pair.Key.Span)) && !d.doc.Vocabulary.InUse(pair.Key.Text) {
			lines = append(lines, text.Span{Start: pair.Key.Span.Start, End: text.LineAt(d.doc.Text, pair.Span().End).End})
		}
	}
	return lines
}

// isProse reports whether a span is in unindented text that an earlier defect already reports.
func (d *defects) isProse(span text.Span) bool {
	return slices.ContainsFunc(d.prose, func(prose text.Span) bool { return prose.Touches(span.Start) })
}

// failure returns the first syntax error that makes the runtime lose every field, or nil.
func (r *File) failure(all defects, blamed []driver.Misreading) *defect {
	for i, d := range all.list {
		if r.Fields == nil && d.rule == rule.YAMLSyntax && blamed[i].Any() {
			return &all.list[i]
		}
	}
	return nil
}

// hides reports whether a failure makes it useless to report another defect. The failure may be nil.
func (d *defect) hides(other defect) bool {
	return d != nil && other.span.Start > d.span.Start && (other.rule == rule.YAMLSyntax || other.rule == rule.KeyDuplicate)
}

// laterRepairs returns the safe repairs of the same kind that a failure hides, so that one fix makes them all.
func (d *defect) laterRepairs(all defects) (edits []text.Edit) {
	end := d.repair.End
	for _, other := range all.list {
		alike := other.title == d.title && (other.safe || d.title == tree.Reindent)
		if d.hides(other) && alike && other.repair != nil && other.repair.Start >= end {
			edits = append(edits, *other.repair)
			end = other.repair.End
		}
	}
	return edits
}
