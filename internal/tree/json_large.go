package tree

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tailscale/hujson"

	"skillsp/internal/message"
	"skillsp/internal/text"
)

// ParseLargeJSON is ParseJSON for a file that a program writes. It also reads a file
// larger than MaxSize, but then accepts only plain JSON, and says less about an error.
func ParseLargeJSON(src string) Document {
	if len(src) <= MaxSize {
		return ParseJSON(src)
	}
	if strings.Count(src, ",")+strings.Count(src, "[")+strings.Count(src, "{") > maxNodes {
		return pastLimit(src, 0, message.New("the JSON contains more than %s commas and brackets", message.Number(maxNodes)))
	}
	clean := []byte(src)
	if strings.HasPrefix(src, text.BOM) {
		copy(clean, strings.Repeat(" ", len(text.BOM)))
	}
	// This also limits the depth, which hujson does not.
	err := json.Unmarshal(clean, new(json.RawMessage))
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		if problem, ok := wholeFileProblem(src); ok {
			return Document{Problems: []Problem{problem}}
		}
		at := max(int(broken.Offset)-1, 0)
		return Document{Problems: []Problem{{
			Span: text.Span{Start: at, End: at + len(jsonToken().FindString(src[at:]))}, Cause: message.New("this is not plain JSON"),
			Advice: message.New("Check the commas, quotes and brackets up to here."),
		}}}
	}
	value, err := hujson.Parse(clean)
	if err != nil {
		return Document{Problems: []Problem{jsonProblem(src, string(clean), err)}}
	}
	return Document{Root: jsonNode(src, value)}
}
