package frontmatter

import (
	"skillsp/internal/text"
	"skillsp/resolve/internal/driver"
)

// SplitItems is Items for a runtime that splits each item of a list too, as it splits a string.
func (r *File) SplitItems(name string) (all []driver.Item) {
	for _, item := range r.Items(name, true) {
		isVerbatim := item.Span.In(r.Doc.Text) == item.Text
		for _, part := range splitItems(item.Text, true) {
			span := item.Span
			if isVerbatim {
				span = text.Span{Start: item.Span.Start + part.Start, End: item.Span.Start + part.End}
			}
			all = append(all, driver.Item{Text: part.In(item.Text), Span: span})
		}
	}
	return all
}
