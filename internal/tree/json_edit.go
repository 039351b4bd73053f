package tree

import (
	"encoding/json"
	"slices"
	"strings"

	"skillsp/internal/text"
)

// QuoteJSON writes s as a JSON string.
func QuoteJSON(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// AppendJSON returns the edits that add a value, written as JSON, to the list
// that keys lead to from n. It creates the maps and the list that are missing,
// and keeps comments and layout. It fails if a key has a value of another kind.
func AppendJSON(src string, n *Node, keys []string, value string) ([]text.Edit, bool) {
	for len(keys) > 0 && n.Get(keys[0]) != nil {
		n, keys = n.Get(keys[0]), keys[1:]
	}
	if len(keys) == 0 && !n.Is(List) || len(keys) > 0 && !n.Is(Map) {
		return nil, false
	}
	wrap := "[]"
	for _, key := range slices.Backward(keys) {
		value = QuoteJSON(key) + ": " + wrap[:1] + value + wrap[1:]
		wrap = "{}"
	}
	var last text.Span
	switch {
	case len(n.Items) > 0:
		last = n.Items[len(n.Items)-1].Span
	case len(n.Pairs) > 0:
		last = n.Pairs[len(n.Pairs)-1].Span()
	default:
		return []text.Edit{{Span: text.At(n.Span.Start + 1), New: value}}, true
	}
	indent := src[text.LineAt(src, last.Start).Start:last.Start]
	lineEnd := text.LineAt(src, last.End).End
	rest := strings.TrimSpace(src[last.End:lineEnd])
	comment, comma := strings.CutPrefix(rest, ",")
	comment = strings.TrimSpace(comment)
	commaLater := !comma && strings.Contains(src[min(lineEnd, n.Span.End):n.Span.End], ",")
	line := text.EOL(src) + indent + value
	switch {
	case strings.TrimSpace(indent) != "" || commaLater || comment != "" && !strings.HasPrefix(comment, "//"):
		return []text.Edit{{Span: text.At(last.End), New: ", " + value}}, true
	case comma:
		return []text.Edit{{Span: text.At(lineEnd), New: line + ","}}, true
	default:
		return []text.Edit{{Span: text.Span{Start: last.End, End: lineEnd}, New: "," + src[last.End:lineEnd] + line}}, true
	}
}
