package openclaw

import (
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/titanous/json5"

	"skillsp/internal/memo"
	"skillsp/internal/message"
	"skillsp/internal/text"
	"skillsp/internal/tree"
)

// A key without quotes may have any letter, but the library accepts only ASCII
// letters. So the others are given to it in hexadecimal.
var (
	foreignLetter = memo.Regexp(`[^\x00-\x7f\PL]+`)
	maskedLetter  = memo.Regexp(`\$_(?:[0-9a-f]{2}){2,}\$`)
)

func unmasked(s string) string {
	return maskedLetter().ReplaceAllStringFunc(s, func(mask string) string {
		letters, _ := hex.DecodeString(strings.Trim(mask, "$_")) // the pattern matches only hexadecimal digits
		return string(letters)
	})
}

// parseJSON5 reads JSON5. A text that is also JSON with comments gets exact spans.
// In any other text, a value's span is empty and is at its key.
func parseJSON5(src string) tree.Document {
	doc := tree.ParseJSON(src)
	if len(doc.Problems) == 0 || doc.Problems[0].Limit {
		return doc
	}
	mask := func(letters string) string { return "$_" + hex.EncodeToString([]byte(letters)) + "$" }
	body := foreignLetter().ReplaceAllStringFunc(strings.TrimPrefix(src, text.BOM), mask)
	var value any
	if err := json5.Unmarshal([]byte(body+"\n"), &value); err != nil {
		if doc.Problems[0].Encoding {
			return doc
		}
		problem := tree.Problem{Span: text.LineAt(src, 0), Cause: message.New("the JSON5 is not valid: %s", err)}
		if syntaxErr, ok := errors.AsType[*json5.SyntaxError](err); ok {
			start := 0
			for range strings.Count(body[:max(min(int(syntaxErr.Offset), len(body))-1, 0)], "\n") {
				start += strings.IndexByte(src[start:], '\n') + 1
			}
			problem.Span = text.LineAt(src, start)
		}
		return tree.Document{Problems: []tree.Problem{problem}}
	}
	return tree.Document{Root: nodeOf(value, src, 0)}
}

// keySearch limits the search for a key's position, so that the time is linear in the length of the text.
const keySearch = 16 << 10

func nodeOf(value any, src string, at int) *tree.Node {
	n := &tree.Node{Span: text.At(at)}
	switch value := value.(type) {
	case bool:
		n.Kind, n.Text = tree.Bool, fmt.Sprint(value)
	case float64:
		n.Kind, n.Text = tree.Number, fmt.Sprint(value)
	case string:
		n.Kind, n.Style, n.Text = tree.String, tree.Quoted, unmasked(value)
	case []any:
		n.Kind = tree.List
		for _, item := range value {
			n.Items = append(n.Items, nodeOf(item, src, at))
		}
	case map[string]any:
		n.Kind = tree.Map
		for _, key := range slices.Sorted(maps.Keys(value)) {
			keyAt := at + max(strings.Index(src[at:min(at+keySearch, len(src))], unmasked(key)), 0)
			n.Pairs = append(n.Pairs, tree.Pair{Key: nodeOf(key, src, keyAt), Value: nodeOf(value[key], src, keyAt)})
		}
	}
	return n
}
