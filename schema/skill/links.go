package skill

import (
	"html"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/util"

	"skillsp/internal/text"
)

// MayLink is false for a text that has neither a link's destination nor its definition.
func MayLink(src string) bool { return strings.Contains(src, "](") || strings.Contains(src, "]:") }

// link reads the destination of a link.
func (s *scanner) link(span text.Span) {
	written := span.In(s.src)
	if written == "" || isURL(written) || strings.Contains(written, "SKILL_DIR") || strings.Contains(written, baseDir) {
		return
	}
	before, anchor, anchored := strings.Cut(written, "#")
	path, _, _ := strings.Cut(before, "?")
	ref := Reference{Form: InLink, Path: DecodeLink(path), Span: text.Span{Start: span.Start, End: span.Start + len(path)}}
	if anchored {
		ref.Anchor, ref.AnchorSpan = DecodeLink(anchor), text.Span{Start: span.End - len(anchor), End: span.End}
	}
	s.References = append(s.References, ref)
}

// isURL reports whether a destination has a scheme or a host. One letter
// before the colon is a drive.
func isURL(destination string) bool {
	end := skip(destination, 0, func(c byte) bool { return isNameByte(c) || c == '+' || c == '-' || c == '.' })
	return end > 1 && strings.HasPrefix(destination[end:], ":") && skip(destination, end+1, isDigit) < len(destination) ||
		strings.HasPrefix(destination, "//") || strings.HasPrefix(destination, "www.")
}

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
