package memo

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles an expression on first use, so that no expression delays the start of the program.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
