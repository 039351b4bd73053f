package resolve

import (
	"unicode"

	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// item is one entry of a field that is a list, or a string of several.
type item struct {
	text string
	span text.Span
}

// items returns the entries of a catalogue field. A string is split at commas
// and, if spaces separate too, at white space, but not inside parentheses.
func (r *reading) items(name string, spaces bool) []item {
	key, value := r.raw(name)
	if value == nil {
		return nil
	}
	// Only the author's own tree has spans.
	written := r.doc.Front.Root.Get(key)
	placed := written != nil && !r.harm.hit(key) && written.Kind == value.Kind
	if placed {
		value = written
	}
	var found []item
	add := func(node *tree.Node, parts ...text.Span) {
		locate := func(text.Span) text.Span { return text.Span{} }
		if placed {
			locate = node.Locator(r.doc.Text)
		}
		for _, part := range parts {
			found = append(found, item{part.In(node.Text), locate(part)})
		}
	}
	for _, element := range value.Items {
		if element.Str() != "" {
			add(element, text.Span{End: len(element.Text)})
		}
	}
	add(value, splitItems(value.Str(), spaces)...)
	return found
}

func splitItems(s string, spaces bool) []text.Span {
	var parts []text.Span
	depth, open := 0, false
	for i, c := range s {
		switch {
		case depth == 0 && (c == ',' || spaces && unicode.IsSpace(c)):
			open = false
			continue
		case unicode.IsSpace(c):
			continue
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		}
		if !open {
			parts, open = append(parts, text.At(i)), true
		}
		parts[len(parts)-1].End = i + len(text.CodePoints.Cut(s[i:], 1))
	}
	return parts
}
