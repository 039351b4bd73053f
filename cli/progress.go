package cli

import (
	"fmt"
	"sync"

	"skillsp/internal/text"
)

// longCheck is the number of files from which a check takes long enough to show its progress.
const longCheck = 2000

// eraseLine takes a line of progress off the terminal.
const eraseLine = "\r\x1b[K"

func (a *app) showsProgress() bool { return a.StderrTerminal && a.Host.Env["TERM"] != "dumb" }

// progress returns what counts the checked files on a terminal, or nil.
func (a *app) progress() func(all int) {
	if !a.showsProgress() {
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
			_, _ = fmt.Fprint(a.Stderr, eraseLine)
		case done%200 == 1:
			_, _ = fmt.Fprintf(a.Stderr, "\rChecking %s of %s", text.Number(done), text.Number(all))
		}
	}
}
