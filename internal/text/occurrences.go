package text

import (
	"iter"
	"strings"

	"skillsp/internal/memo"
)

// Occurrences yields the offset of each word in src, from an offset on.
func Occurrences(src string, from int, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for {
			n := strings.Index(src[from:], word)
			if n < 0 || !yield(from+n) {
				return
			}
			from += n + len(word)
		}
	}
}

// WholeOccurrences yields the span of each name in src that is not a part of a longer one.
// ASCII letters, digits, "-" and "_" continue a name.
func WholeOccurrences(src, name string) iter.Seq[Span] {
	continues := func(at int) bool { return at >= 0 && at < len(src) && nameByte().MatchString(src[at:at+1]) }
	return func(yield func(Span) bool) {
		for at := range Occurrences(src, 0, name) {
			if !continues(at-1) && !continues(at+len(name)) && !yield(Span{at, at + len(name)}) {
				return
			}
		}
	}
}

var nameByte = memo.Regexp(`[\w-]`)
