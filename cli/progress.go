package cli

import (
	"sync"

	"skillsp/internal/message"
)

// longCheck is the smallest number of files for which a check shows its progress.
const longCheck = 2000

func (a *app) showsProgress() bool { return a.StderrTerminal && a.Host.Env["TERM"] != "dumb" }

// progress returns a function that shows the number of checked files, or nil if standard error is not a terminal.
func (a *app) progress() func(all int) {
	if !a.showsProgress() {
		return nil
	}
	var mu sync.Mutex
	done := 0
	return func(all int) {
		mu.Lock()
		defer mu.Unlock()
		done = (done + 1) % all
		switch {
		case all < longCheck:
		case done == 0:
			a.out.EraseProgress()
		case done%200 == 1:
			a.out.Progress(message.New("Checking %s of %s", message.Number(done), message.Number(all)))
		}
	}
}
