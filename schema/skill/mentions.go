package skill

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillsp/internal/text"
)

const maxPathLength = 400

// endsWord reports whether a character cannot be part of an unquoted path.
// The characters of placeholders and globs can, so that no piece of one is mistaken for a path.
func endsWord(r rune) bool {
	switch r {
	case '"', '\'', '`', '(', ')', ',', ';', '|', '=':
		return true
	}
	return r <= ' ' || r >= utf8.RuneSelf && r != '…' && !unicode.In(r, unicode.L, unicode.M, unicode.N)
}

// extensionEnd returns the end of the file extension whose dot is at dot, or dot.
func extensionEnd(src string, dot int) int {
	const maxLength = 10
	end := skip(src, dot+1, func(c byte) bool { return isLetter(c) || isDigit(c) })
	if end == dot+1 || end-dot > maxLength || !isLetter(src[dot+1]) {
		return dot
	}
	if end < len(src) {
		switch src[end] {
		case '/', '\\', '(':
			return dot
		case '.', '-', '_':
			if end+1 < len(src) && isNameByte(src[end+1]) {
				return dot
			}
		}
	}
	return end
}

func hasExtension(word string) bool {
	dot := strings.LastIndexByte(word, '.')
	return dot >= 0 && extensionEnd(word, dot) == len(word)
}

// fileNames yields the words of a span that end in a wanted extension.
func (s *scanner) fileNames(span text.Span, wanted func(extension string) bool) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		src := s.src[:span.End]
		for lowerBound, at := span.Start, span.Start; at < span.End; {
			n := strings.IndexByte(src[at:], '.')
			if n < 0 {
				return
			}
			dot := at + n
			end := extensionEnd(src, dot)
			at = max(end, dot+1)
			if end == dot || !wanted(src[dot+1:end]) {
				continue
			}
			start := dot
			for start > lowerBound {
				r, size := utf8.DecodeLastRuneInString(src[lowerBound:start])
				if endsWord(r) {
					break
				}
				start -= size
			}
			lowerBound = end
			if !yield(text.Span{Start: start, End: end}) {
				return
			}
		}
	}
}

// isPath reports whether a word can be a literal path: no address, glob,
// placeholder, regular expression, option or path from a root.
func isPath(word string) bool {
	if len(word) > 3 && isLetter(word[0]) && word[1:3] == `:\` {
		word = word[3:]
	}
	if word == "" || len(word) > maxPathLength || strings.ContainsAny(word[:1], `/\~-`) {
		return false
	}
	for i := range len(word) {
		switch word[i] {
		case '*', '<', '>', '{', '}', '[', ']', '$', '%', ':', '?', '^', '#', '@', '!':
			return false
		case '\\':
			next := word[i+1:]
			beforeSymbol := next != "" && next[0] < utf8.RuneSelf && !isLetter(next[0]) && !isDigit(next[0])
			if beforeSymbol && !strings.HasPrefix(next, `..\`) {
				return false
			}
		}
	}
	return true
}

// words reads the paths among other words. In prose a path needs a folder.
func (s *scanner) words(span text.Span, form Form) {
	for word := range s.fileNames(span, func(string) bool { return true }) {
		if form == InProse {
			if !strings.ContainsAny(word.In(s.src), `/\`) {
				continue
			}
			word = s.trimDecoration(word)
		}
		if isPath(word.In(s.src)) {
			s.mention(form, word, span.End)
		}
	}
}

// trimDecoration strips emphasis, a bracket and unspaced words from the start of a
// path in prose.
func (s *scanner) trimDecoration(word text.Span) text.Span {
	written := afterProse(word.In(s.src))
	if rest := strings.TrimLeft(written, "*["); !strings.HasPrefix(rest, "/") {
		written = rest
	}
	if strings.HasPrefix(s.src[word.End:], "_") {
		written = strings.TrimLeft(written, "_")
	}
	return text.Span{Start: word.End - len(written), End: word.End}
}

// afterProse removes the words of a script without spaces that come before a path's first folder.
func afterProse(word string) string {
	first := word[:max(0, strings.IndexAny(word, `/\`))]
	if at := strings.LastIndexFunc(first, text.IsUnspaced); at >= 0 {
		if _, size := utf8.DecodeRuneInString(first[at:]); at+size < len(first) {
			return strings.TrimPrefix(word[at+size:], ":")
		}
	}
	return word
}

// mention adds a path with the anchor that follows it before limit, if any.
func (s *scanner) mention(form Form, path text.Span, limit int) {
	s.add(form, path)
	if rest, ok := strings.CutPrefix(s.src[path.End:limit], "#"); ok {
		length := len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool {
			return r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
		}))
		ref := &s.References[len(s.References)-1]
		ref.Anchor, ref.AnchorSpan = rest[:length], text.Span{Start: path.End + 1, End: path.End + 1 + length}
	}
}

// backticks reads a code span, which may be one path or a command.
func (s *scanner) backticks(span text.Span) {
	code := span.In(s.src)
	if isSpacedPath(code) || strings.ContainsAny(code, `/\`) && strings.IndexFunc(code, endsWord) < 0 && isPath(code) {
		s.add(InBackticks, span)
		return
	}
	s.words(span, InBackticks)
}

// isSpacedPath is true for a path with a space, such as "references/style guide.md", and false for a command, such
// as "scripts/run.sh a.md".
func isSpacedPath(quoted string) bool {
	first, rest, spaced := strings.Cut(quoted, " ")
	return spaced && strings.Contains(first, "/") && !hasExtension(first) && hasExtension(rest) && isPath(quoted) &&
		!strings.Contains(quoted, " -") && !strings.ContainsFunc(quoted, func(r rune) bool { return r != ' ' && endsWord(r) })
}
