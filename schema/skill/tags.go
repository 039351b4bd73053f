package skill

import (
	"strings"

	"skillsp/internal/markdown"
	"skillsp/internal/text"
)

// prose reads text that is not code: its tags, comments and paths. It returns
// where it stopped, which is past the span if a tag or comment runs on.
func (s *scanner) prose(span text.Span) int {
	done := span.Start
	for at := done; at < span.End; {
		n := strings.IndexByte(s.src[at:span.End], '<')
		if n < 0 {
			break
		}
		at += n
		end := max(s.comment(at), s.tag(at))
		if end == at {
			at++
			continue
		}
		s.words(text.Span{Start: done, End: at}, InProse)
		done, at = end, end
	}
	s.words(text.Span{Start: done, End: span.End}, InProse)
	return max(done, span.End)
}

// maxTagLength bounds the search for the end of a tag or an inline comment.
const maxTagLength = 2048

// comment reads a comment within a paragraph, and returns its end, or start.
func (s *scanner) comment(start int) int {
	rest, ok := strings.CutPrefix(s.src[start:min(start+maxTagLength, len(s.src))], "<!--")
	if !ok {
		return start
	}
	rest, _, _ = strings.Cut(rest, "<!--")
	inside, _, closed := strings.Cut(rest, "-->")
	if !closed || strings.Contains(inside, "\n\n") || strings.Contains(inside, "\n\r\n") {
		return start
	}
	span := text.Span{Start: start, End: start + len("<!---->") + len(inside)}
	s.comments = append(s.comments, span)
	return span.End
}

// tag reads the tag whose "<" is at start, and returns its end, or start.
func (s *scanner) tag(start int) int {
	src := s.src[:min(start+maxTagLength, len(s.src))]
	nameSpan := text.Span{Start: start + 1, End: skip(src, start+1, isNameByte)}
	if hyphened := src[nameSpan.Start:min(nameSpan.Start+len("use-script"), len(src))]; hyphened == "use-script" {
		nameSpan.End = nameSpan.Start + len(hyphened)
	}
	name := nameSpan.In(src)
	if name == "" || start > 0 && src[start-1] == '\\' ||
		nameSpan.End < len(src) && !isSpace(src[nameSpan.End]) && src[nameSpan.End] != '>' && src[nameSpan.End] != '/' {
		return start
	}
	// Without a path, <reference> is as likely to be a section of a prompt.
	nexent := name == "use_script" || name == "code"
	end, attributes := nameSpan.End, 0
	written := writtenTag{name: nameSpan}
	for ; ; attributes++ {
		keySpan, value, next := attribute(src, end)
		if next == end {
			break
		}
		end = next
		key := keySpan.In(src)
		var curly text.Span
		if lacksClosingQuote := end == value.End; lacksClosingQuote && (isPathTag(name) || key == "path") {
			if inside, whole, ok := inCurlyQuotes(src, keySpan.End); ok {
				value, curly, end = inside, whole, whole.End
			}
		}
		if attributes == 0 || key == "path" {
			written.key, written.value, written.curly = keySpan, value, curly
		}
		switch {
		case key == "path" && name == "reference":
			nexent = true
			s.add(InReferenceTag, value)
		case key == "path" && name == "use_script":
			s.add(InScriptTag, value)
		case key == "href" && name == "a", key == "src" && name == "img":
			s.link(value)
		case key == "id", key == "name" && name == "a":
			s.AddAnchor(markdown.Anchor{Name: value.In(src), Span: value})
		}
	}
	at := skip(src, end, func(c byte) bool { return isSpace(c) || c == '/' })
	written.end = end
	written.closed = at < len(src) && src[at] == '>'
	if written.closed {
		end = at + 1
	}
	switch {
	case attributes == 1, written.key.In(src) == "path":
		s.noteFault(written)
	case attributes == 0 && isPathTag(name):
		if looseEnd := s.noteLoosePath(nameSpan, src); looseEnd > 0 {
			return looseEnd
		}
	}
	if nexent {
		s.Tags = append(s.Tags, Tag{name, text.Span{Start: start, End: end}, nameSpan})
	} else if attributes == 0 {
		return start // may be a placeholder in a path
	}
	return end
}

// attribute reads key="value" after the space at from. A value whose quote is
// not closed yet ends with its line or tag. Without an attribute, end is from.
func attribute(src string, from int) (key, value text.Span, end int) {
	start := skip(src, from, isSpace)
	keyEnd := skip(src, start, func(c byte) bool { return isNameByte(c) || c == '-' })
	at := skip(src, keyEnd, isBlank)
	if start == from || keyEnd == start || at == len(src) || src[at] != '=' {
		return key, value, from
	}
	key = text.Span{Start: start, End: keyEnd}
	at = skip(src, at+1, isBlank)
	if at < len(src) && (src[at] == '"' || src[at] == '\'') {
		quote := src[at]
		value = text.Span{Start: at + 1, End: skip(src, at+1, func(c byte) bool { return c != quote && c != '\n' && c != '\r' })}
		if value.End < len(src) && src[value.End] == quote {
			return key, value, value.End + 1
		}
	} else {
		value = text.Span{Start: at, End: skip(src, at, func(c byte) bool { return !isSpace(c) && c != '<' })}
	}
	written, _, ended := strings.Cut(value.In(src), ">")
	if ended {
		written = strings.TrimSuffix(written, "/")
	}
	value.End = value.Start + len(strings.TrimRight(written, " \t"))
	return key, value, value.End
}

func (s *scanner) add(form Form, span text.Span) {
	s.References = append(s.References, Reference{Form: form, Path: span.In(s.src), Span: span})
}
