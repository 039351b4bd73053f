package glob

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"skillsp/internal/memo"
)

// Wildcard is a glob as git reads it. go-git's matcher is not good enough: it lets "!data/" include every file in
// data again, and supports neither [!a] nor [[:digit:]]. Also, a regular expression takes linear time for any
// glob.
type Wildcard struct {
	head, tail string                // the prefix and suffix of every match; most globs never need their expression
	inner      string                // a text that every match contains
	expression func() *regexp.Regexp // nil if head is the whole glob; it gives nil for a malformed one
	last       byte                  // the last byte of every match, or 0 if it varies
	oneStar    bool                  // the glob is head, a star and tail
	anyCase    bool
}

const special = `*?[\`

// IsPlain reports whether git finds no special character in a glob.
func IsPlain(glob string) bool { return !strings.ContainsAny(glob, special) }

// NewWildcard reads a glob. A malformed one matches nothing.
func NewWildcard(glob string, anyCase bool) Wildcard {
	w := Wildcard{head: glob, anyCase: anyCase}
	end := glob
	if first := strings.IndexAny(glob, special); first >= 0 {
		w.head = glob[:first]
		w.tail = strings.TrimPrefix(glob[strings.LastIndexAny(glob, special+"]")+1:], "/") // **/ may stand for nothing
		w.oneStar = glob[first] == '*' && glob[first+1:] == w.tail
		w.expression = sync.OnceValue(func() *regexp.Regexp { return compile(glob, anyCase) })
		end = w.tail
		afterStars := strings.TrimLeft(glob[first:], "*/")
		if next := strings.IndexAny(afterStars, special); next > 0 && !anyCase {
			w.inner = afterStars[:next]
		}
	}
	if end != "" && !anyCase {
		w.last = end[len(end)-1]
	}
	return w
}

// MayEndIn reports whether a match can end in a byte. It rules out most paths far faster than Matches.
func (w *Wildcard) MayEndIn(last byte) bool { return w.last == last || w.last == 0 }

// Matches reports whether the glob matches the whole of a slash-separated path.
func (w *Wildcard) Matches(path string) bool {
	if w.expression == nil {
		return w.same(path, w.head)
	}
	from, to := len(w.head), len(path)-len(w.tail)
	if from > to || !w.same(path[:from], w.head) || !w.same(path[to:], w.tail) {
		return false
	}
	if w.oneStar {
		return !strings.Contains(path[from:to], "/")
	}
	return strings.Contains(path, w.inner) && w.expression() != nil && w.expression().MatchString(bytewise(path))
}

func (w *Wildcard) same(a, b string) bool {
	return a == b || w.anyCase && len(a) == len(b) && strings.EqualFold(bytewise(a), bytewise(b))
}

// bytewise maps each non-ASCII byte to a character that has no letter case, because git compares bytes.
func bytewise(s string) string {
	const privateUse = 0xE000
	var out strings.Builder
	for _, b := range []byte(s) {
		if b < 0x80 {
			out.WriteByte(b)
		} else {
			out.WriteRune(privateUse + rune(b))
		}
	}
	return out.String()
}

var (
	globPart    = memo.Regexp(`(?s)\*+/?|\[[!^]?\]?(?:\[:[a-z]*:\]|\\.|[^\]\\])*\]|\\?.`)
	bracketPart = memo.Regexp(`(?s)(\[:[a-z]*:\])|\\?(.)(?:-\\?(.))?`)
)

func compile(glob string, anyCase bool) *regexp.Regexp {
	glob = bytewise(glob)
	var out strings.Builder
	if anyCase {
		out.WriteString("(?i)")
	}
	out.WriteString("(?s)^")
	for _, at := range globPart().FindAllStringIndex(glob, -1) {
		part := glob[at[0]:at[1]]
		crosses := strings.HasPrefix(part, "**") && (at[0] == 0 || glob[at[0]-1] == '/')
		switch {
		case crosses && strings.HasSuffix(part, "/"):
			out.WriteString("(?:.*/)?")
		case crosses && at[1] == len(glob):
			out.WriteString(".*")
		case part[0] == '*':
			out.WriteString("[^/]*" + strings.TrimLeft(part, "*"))
		case part == "?":
			out.WriteString("[^/]")
		case part == `\`, part == "[", part == "[]", part == "[!]", part == "[^]":
			return nil
		case part[0] == '[':
			out.WriteString(bracket(part[1 : len(part)-1]))
		default:
			out.WriteString(regexp.QuoteMeta(strings.TrimPrefix(part, `\`)))
		}
	}
	expression, _ := regexp.Compile(out.String() + "$") // it fails for an unknown class
	return expression
}

// bracket translates the text between [ and ] to a character class.
func bracket(set string) string {
	out := "["
	if set[0] == '!' || set[0] == '^' {
		out, set = "[^/", set[1:]
	}
	for _, part := range bracketPart().FindAllStringSubmatch(set, -1) {
		if class, low, high := part[1], part[2], max(part[2], part[3]); class != "" {
			out += class
		} else {
			out += fmt.Sprintf(`\x{%x}-\x{%x}`, []rune(low)[0], []rune(high)[0])
		}
	}
	return out + "]"
}
