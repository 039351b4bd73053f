package tree

import (
	"slices"
	"strings"

	"skillsp/internal/text"
)

// CursorJSON describes the position at an offset. The text may be invalid. In a
// string, Word is everything between the quotes. It fails in a comment, right after a
// value, and outside the outermost map.
func CursorJSON(src string, offset int) (c Cursor, ok bool) {
	n, comments := salvageJSON(src)
	inComment := slices.ContainsFunc(comments, func(s text.Span) bool { return s.Touches(offset) })
	if !n.Is(Map) || !n.hasCursor(offset) || inComment {
		return c, false
	}
	for n != nil && (n.Kind == Map || n.Kind == List) {
		n = c.enter(n, offset)
	}
	c.Word = text.At(offset)
	switch {
	case n == nil || n.Kind == Null && n.Salvaged:
		return c, n != nil || !strings.ContainsAny(src[offset-1:offset], `"}]`)
	case n.Style != Quoted:
		c.Word = n.Span
	case n.Salvaged:
		// An unclosed string runs to the end of the line, but only the word at the cursor certainly belongs to it.
		c.Word = text.Span{Start: n.Span.Start + 1, End: offset + strings.IndexAny(src[offset:n.Span.End]+" ", " \t,:}]")}
		c.Quoted, c.Unclosed = true, true
	default:
		c.Word = text.Span{Start: n.Span.Start + 1, End: n.Span.End - 1}
		c.Quoted = true
	}
	return c, true
}

// hasCursor reports whether a cursor is in a value of salvaged JSON.
func (n *Node) hasCursor(offset int) bool {
	if n.Style == Plain {
		return n.Span.Touches(offset)
	}
	return n.Span.Start < offset && (offset < n.Span.End || offset == n.Span.End && n.Salvaged)
}

// enter steps into a map or a list, and returns the key or value at an offset, or nil between them.
func (c *Cursor) enter(n *Node, offset int) (inner *Node) {
	c.OnKey, c.InList = n.Kind == Map, n.Kind == List
	c.Siblings = nil
	if n.Kind == Map {
		c.Maps = append(c.Maps, n)
	}
	for _, item := range n.Items {
		if inner == nil && item.hasCursor(offset) {
			inner = item
		} else {
			c.Siblings = append(c.Siblings, item.Text)
		}
	}
	for _, pair := range n.Pairs {
		hasColon := pair.Value.Span.Start > pair.Key.Span.End
		beforeValue := pair.Key.Span.End < offset && offset <= pair.Value.Span.Start
		switch {
		case inner == nil && pair.Key.hasCursor(offset):
			inner = pair.Key
			c.HasColon = hasColon
		case inner == nil && hasColon && (beforeValue || pair.Value.hasCursor(offset)):
			c.Keys = append(c.Keys, pair.Key.Text)
			c.OnKey = false
			c.Siblings = nil
			if !pair.Value.hasCursor(offset) {
				return &Node{Salvaged: true}
			}
			return pair.Value
		default:
			c.Siblings = append(c.Siblings, pair.Key.Text)
		}
	}
	return inner
}
