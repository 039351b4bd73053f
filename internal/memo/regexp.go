package memo

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles an expression on first use. One with classes of
// Unicode or without regard to case is slow to compile, and would delay every start.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
