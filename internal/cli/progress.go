package cli

import (
	"fmt"
	"sync"

	"skillsp/internal/text"
)

// longCheck is the number of files from which a check takes long enough to show its progress.
const longCheck = 2000

// progress returns what counts the checked files on a terminal, or nil.
func (a *app) progress() func(all int) {
	if !a.Watched || a.Host.Env["TERM"] == "dumb" {
		return nil
	}
	var mu sync.Mutex
	done := 0
	return func(all int) {
		mu.Lock()
		defer mu.Unlock()
		switch done = (done + 1) % all; {
		case all < longCheck:
		case done == 0:
			_, _ = fmt.Fprint(a.Stderr, "\r\x1b[K")
		case done%200 == 1:
			_, _ = fmt.Fprintf(a.Stderr, "\rChecking %s of %s", text.Number(done), text.Number(all))
		}
	}
}
