package skill

import (
	"strings"

	"skillsp/internal/text"
)

// variables reads the paths that follow a variable for the skill's folder.
func (s *scanner) variables(from int) {
	for _, name := range [...]string{"SKILL_DIR", baseDir} {
		for at := from; ; {
			n := strings.Index(s.src[at:], name)
			if n < 0 {
				break
			}
			before := s.src[from : at+n]
			at += n + len(name)
			if name != baseDir {
				var braced, ok bool
				before, braced = strings.CutSuffix(strings.TrimSuffix(before, "CLAUDE_"), "{")
				if before, ok = strings.CutSuffix(before, "$"); !ok || braced != strings.HasPrefix(s.src[at:], "}") {
					continue
				}
				if braced {
					at++
				}
			}
			at = s.afterVariable(at, before[max(len(before)-1, 0):])
		}
	}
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
	path := s.src[at:min(at+longestPath, len(s.src))]
	if quoted, _, closed := strings.Cut(path, opener); closed && opener != "" && endsWord(rune(opener[0])) && isSpacedPath("./"+quoted) {
		path = quoted
	} else if end := strings.IndexFunc(path, endsWord); end >= 0 {
		path = path[:end]
	}
	span := text.Span{Start: at, End: at + len(path)}
	for word := range s.fileNames(span, func(string) bool { return true }) {
		span.End = word.End
		break
	}
	if path = span.In(s.src); !strings.HasSuffix(path, "..") {
		span.End = at + len(strings.TrimRight(path, `.:!?\`))
	}
	if !span.Empty() {
		s.mention(AfterVariable, span, len(s.src))
	}
	return span.End
}
