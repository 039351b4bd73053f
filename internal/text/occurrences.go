package text

import (
	"iter"
	"strings"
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
