package memo

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles an expression on first use. An expression that has Unicode classes or
// ignores case is slow to compile, and would delay every start of the program.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
