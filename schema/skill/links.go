package skill

import (
	"strings"

	"skillsp/internal/markdown"
	"skillsp/internal/text"
	"skillsp/schema"
)

// link reads the destination of a link.
func (s *scanner) link(span text.Span) {
	written := span.In(s.src)
	if written == "" || isURL(written) || s.vocabulary.Stems(schema.SkillFolder).In(written) {
		return
	}
	before, anchor, anchored := strings.Cut(written, "#")
	path, _, _ := strings.Cut(before, "?")
	ref := Reference{Form: InLink, Path: markdown.DecodeLink(path), Span: text.Span{Start: span.Start, End: span.Start + len(path)}}
	if anchored {
		ref.Anchor, ref.AnchorSpan = markdown.DecodeLink(anchor), text.Span{Start: span.End - len(anchor), End: span.End}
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
