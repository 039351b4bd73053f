package markdown

import (
	"html"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/util"
)

// MayLink is false for a text that has neither a link's destination nor its definition.
func MayLink(src string) bool { return strings.Contains(src, "](") || strings.Contains(src, "]:") }

// DecodeLink returns the path or anchor that a part of a link stands for.
func DecodeLink(written string) string {
	// In ..\..\a.md the author means no escapes.
	if strings.Contains(written, `\`) && !strings.Contains(written, `.\`) {
		written = string(util.UnescapePunctuations([]byte(written)))
	}
	if strings.Contains(written, ";") {
		written = html.UnescapeString(written)
	}
	if decoded, err := url.PathUnescape(written); err == nil {
		return decoded
	}
	return written
}
