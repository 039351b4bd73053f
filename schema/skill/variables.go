package skill

import (
	"slices"
	"strings"

	"skillsp/internal/text"
	"skillsp/schema"
)

// variables reads the paths that follow a variable for the skill's folder.
func (s *scanner) variables(from int) {
	spellings := s.vocabulary.ShellSpellings(schema.SkillFolder)
	for i, spelling := range spellings {
		// One pass finds all the spellings that start with the same character.
		first := spelling[0]
		if slices.ContainsFunc(spellings[:i], func(earlier string) bool { return earlier[0] == first }) {
			continue
		}
		for at := from; ; {
			n := strings.IndexByte(s.src[at:], first)
			if n < 0 {
				break
			}
			start := at + n
			at = start + 1
			if length := longestPrefix(s.src[start:], spellings); length > 0 {
				at = s.afterVariable(start+length, s.src[max(from, start-1):start])
			}
		}
	}
}

// longestPrefix returns the length of the longest spelling with which a text starts, or 0.
func longestPrefix(src string, spellings schema.Spellings) (length int) {
	for _, spelling := range spellings {
		if strings.HasPrefix(src, spelling) {
			length = max(length, len(spelling))
		}
	}
	return length
}

// afterVariable reads the path at the end of a variable and returns its end.
func (s *scanner) afterVariable(at int, opener string) int {
	if strings.HasPrefix(s.src[at:], `"/`) {
		at, opener = at+1, ""
	}
	if at == len(s.src) || s.src[at] != '/' && s.src[at] != '\\' || strings.HasPrefix(s.src[at:], `\"`) {
		return at
	}
	at++
	path := s.src[at:min(at+maxPathLength, len(s.src))]
	quoted, _, closed := strings.Cut(path, opener)
	if closed && opener != "" && endsWord(rune(opener[0])) && isSpacedPath("./"+quoted) {
		path = quoted
	} else if end := strings.IndexFunc(path, endsWord); end >= 0 {
		path = path[:end]
	}
	span := text.Span{Start: at, End: at + len(path)}
	for word := range s.fileNames(span, func(string) bool { return true }) {
		span.End = word.End
		break
	}
	path = span.In(s.src)
	if !strings.HasSuffix(path, "..") {
		span.End = at + len(strings.TrimRight(path, `.:!?\`))
	}
	if !span.Empty() {
		s.mention(AfterVariable, span, len(s.src))
	}
	return span.End
}
