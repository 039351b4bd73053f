package tree

import (
	"slices"
	"strings"

	"skillsp/internal/text"
)

// CursorJSON reads the place at an offset of a text that need not parse. In a
// string, Word is all between the quotes. It fails in a comment, right after a
// value, and outside the outermost map.
func CursorJSON(src string, offset int) (c Cursor, ok bool) {
	n, comments := salvageJSON(src)
	if !n.Is(Map) || !n.holds(offset) || slices.ContainsFunc(comments, func(s text.Span) bool { return s.Touches(offset) }) {
		return c, false
	}
	for n != nil && (n.Kind == Map || n.Kind == List) {
		n = c.enter(n, offset)
	}
	switch c.Word = text.At(offset); {
	case n == nil || n.Kind == Null && n.Salvaged:
		return c, n != nil || !strings.ContainsAny(src[offset-1:offset], `"}]`)
	case n.Style != Quoted:
		c.Word = n.Span
	case n.Salvaged:
		// It runs to the end of the line, of which only the word at the cursor is surely its own.
		c.Word = text.Span{Start: n.Span.Start + 1, End: offset + strings.IndexAny(src[offset:n.Span.End]+" ", " \t,:}]")}
		c.Quoted, c.Unclosed = true, true
	default:
		c.Word, c.Quoted = text.Span{Start: n.Span.Start + 1, End: n.Span.End - 1}, true
	}
	return c, true
}

// holds reports whether a cursor is in a value of salvaged JSON.
func (n *Node) holds(offset int) bool {
	if n.Style == Plain {
		return n.Span.Touches(offset)
	}
	return n.Span.Start < offset && (offset < n.Span.End || offset == n.Span.End && n.Salvaged)
}

// enter steps into a map or a list, and returns the key or value at an offset, or nil between them.
func (c *Cursor) enter(n *Node, offset int) (inner *Node) {
	c.OnKey, c.InList, c.Siblings = n.Kind == Map, n.Kind == List, nil
	if n.Kind == Map {
		c.Maps = append(c.Maps, n)
	}
	for _, item := range n.Items {
		if inner == nil && item.holds(offset) {
			inner = item
		} else {
			c.Siblings = append(c.Siblings, item.Text)
		}
	}
	for _, pair := range n.Pairs {
		switch hasColon := pair.Value.Span.Start > pair.Key.Span.End; {
		case inner == nil && pair.Key.holds(offset):
			inner, c.HasColon = pair.Key, hasColon
		case inner == nil && hasColon && (pair.Value.holds(offset) || pair.Key.Span.End < offset && offset <= pair.Value.Span.Start):
			c.Keys, c.OnKey, c.Siblings = append(c.Keys, pair.Key.Text), false, nil
			if !pair.Value.holds(offset) {
				return &Node{Salvaged: true}
			}
			return pair.Value
		default:
			c.Siblings = append(c.Siblings, pair.Key.Text)
		}
	}
	return inner
}
